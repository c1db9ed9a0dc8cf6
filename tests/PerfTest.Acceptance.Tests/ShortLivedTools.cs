using System.Runtime.CompilerServices;

namespace PerfTest.Acceptance;

internal static class ShortLivedTools
{
    /// <summary>
    /// These tests start thousands of processes, whose time goes to the JIT and which end before optimising their hot code
    /// pays. The unit tests of the sampler, the samples and the benchmarks run workers with the runtime's defaults.
    /// </summary>
    [ModuleInitializer]
    public static void SpareTheJit()
    {
        // Hexadecimal milliseconds. Workers set a delay of their own.
        Environment.SetEnvironmentVariable("DOTNET_TC_CallCountingDelayMs", "7D0");
        Environment.SetEnvironmentVariable("DOTNET_TieredPGO", "0");
        Environment.SetEnvironmentVariable("DOTNET_EnableWriteXorExecute", "0");
    }
}
