using System.Diagnostics;
using System.Globalization;
using PerfTest.Builds;

namespace PerfTest.Workers;

/// <summary>How a worker is started: with the build's own runtime settings and dependencies.</summary>
internal static class WorkerCommand
{
    private static readonly string[] HostVariables = ["TESTINGPLATFORM_", "DOTNET_MODIFIABLE_ASSEMBLIES", "DOTNET_DbgEnableMiniDump"];

    public static ProcessStartInfo For(Build build, Job job, Build host)
    {
        // A killed worker would leave the debugger's pipes and the diagnostics socket behind in the temp folder.
        var variables = new Dictionary<string, string> { ["DOTNET_EnableDiagnostics_Debugger"] = "0", ["DOTNET_EnableDiagnostics_IPC"] = "0" };
        if (!job.Style.ColdStart)
        {
            // The same tiers and profiles as in production, without the 100 ms pauses between them. What remains outlasts the
            // compiling of a method on a slow machine, or the framework's start-up code would be promoted too. Values are hexadecimal.
            variables["DOTNET_TC_BackgroundWorkerTimeoutMs"] = "0";
            variables["DOTNET_TC_CallCountingDelayMs"] = "A";
            variables["DOTNET_TC_CallCountThreshold"] = job.CallCountThreshold.ToString("X", CultureInfo.InvariantCulture);
        }

        // Test runners start in the output folder, where a test finds the data files of its own build.
        var directory = Path.GetRelativePath(host.Directory, Environment.CurrentDirectory) == "." ? build.Directory : Environment.CurrentDirectory;
        string[] arguments = ["exec", "--runtimeconfig", build.RuntimeConfigPath, "--depsfile", build.DepsPath, Path.Combine(build.Directory, "PerfTest.Core.dll")];
        return ChildProcess.Describe(Muxer(), directory, arguments, HostVariables, variables.Concat(job.Variables ?? new Dictionary<string, string>()));
    }

    private static string Muxer() => File.Exists(Installation.Muxer)
        ? Installation.Muxer
        : throw new PerfTestException("PerfTest starts its workers on an installed .NET runtime, and this test project is self-contained or a single file. Build it without SelfContained and PublishSingleFile.");
}
