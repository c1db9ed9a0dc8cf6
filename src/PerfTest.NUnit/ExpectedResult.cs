using System.Reflection;
using NUnit.Framework.Internal;

namespace PerfTest;

/// <summary>The result that a row expects, which NUnit keeps to itself.</summary>
internal static class ExpectedResult
{
    public static bool IsSet(TestMethod test) => Read(test, "HasExpectedResult") is true;

    public static object? Of(TestMethod test) => Read(test, "ExpectedResult");

    private static object? Read(TestMethod test, string name) =>
        typeof(TestMethod).GetProperty(name, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)!.GetValue(test);
}
