using System.Diagnostics;
using System.Globalization;

/// <summary>
/// Runs inside a build that PerfTest starts, and ends it when the test host dies, even by a hard kill.
/// The runtime dictates the names of the class and the method, and the lack of a namespace.
/// </summary>
internal static class StartupHook
{
    public const string HooksVariable = "DOTNET_STARTUP_HOOKS";
    public const string HostVariable = "PERFTEST_BUILD_HOST";

    public static void Initialize()
    {
        // The compiler server outlives a build on purpose.
        Environment.SetEnvironmentVariable(HooksVariable, null);
        var host = int.Parse(Environment.GetEnvironmentVariable(HostVariable)!, CultureInfo.InvariantCulture);
        new Thread(() => ExitAfter(host)) { IsBackground = true }.Start();
    }

    private static void ExitAfter(int host)
    {
        try
        {
            using var process = Process.GetProcessById(host);
            process.WaitForExit();
        }
        catch (ArgumentException)
        {
            // It has died already.
        }

        // MSBuild's other nodes leave when their connection to this one breaks.
        Process.GetCurrentProcess().Kill();
    }
}
