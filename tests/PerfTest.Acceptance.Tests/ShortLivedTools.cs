using System.Runtime.CompilerServices;

namespace PerfTest.Acceptance;

internal static class ShortLivedTools
{
    /// <summary>
    /// These tests start hundreds of SDK processes, which end before optimising their hot code pays. Workers set a delay of
    /// their own, so what they measure stays the same. The value is hexadecimal milliseconds.
    /// </summary>
    [ModuleInitializer]
    public static void PutOffTiering() => Environment.SetEnvironmentVariable("DOTNET_TC_CallCountingDelayMs", "7D0");
}
