using System.Reflection;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using PerfTest.Running;

namespace PerfTest;

/// <summary>
/// Names a method's tests by their fixture's arguments and their own. NUnit's tree holds every row whatever the filter,
/// so the test host and a worker number duplicates alike.
/// </summary>
internal static class Rows
{
    public static string NameOf(TestMethod test)
    {
        var fixture = FixtureOf(test);
        return Below(fixture.Parent as ParameterizedFixtureSuite ?? fixture, test.TypeInfo!.Type, test.Method.MethodInfo).First(row => row.Test == test).Name;
    }

    public static IEnumerable<(TestMethod Test, string Name)> Below(ITest suite, Type testClass, MethodInfo method)
    {
        var names = new RowNames();
        foreach (var test in Leaves(suite))
        {
            if (test.TypeInfo!.Type == testClass && test.Method.MethodInfo.HasSameMetadataDefinitionAs(method))
            {
                yield return (test, names.Next([.. FixtureOf(test).Arguments, .. test.Arguments]));
            }
        }
    }

    public static Test FixtureOf(ITest test) => test as TestFixture ?? FixtureOf(test.Parent!);

    private static IEnumerable<TestMethod> Leaves(ITest test) => test is TestMethod leaf ? [leaf] : test.Tests.SelectMany(Leaves);
}
