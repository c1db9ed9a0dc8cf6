using System.Diagnostics;
using System.Globalization;
using PerfTest.Builds;

namespace PerfTest.Workers;

/// <summary>How a worker is started: with the build's own runtime settings and dependencies, and nothing that instruments it.</summary>
internal static class WorkerCommand
{
    private static readonly string[] InstrumentingVariables =
    [
        "CORECLR_ENABLE_PROFILING", "CORECLR_PROFILER", "COR_ENABLE_PROFILING", "COR_PROFILER", "DOTNET_ENABLE_PROFILING", "DOTNET_PROFILER",
        "MicrosoftInstrumentationEngine_", "CODE_COVERAGE_", "TESTINGPLATFORM_", "DOTNET_MODIFIABLE_ASSEMBLIES", "DOTNET_DbgEnableMiniDump",
    ];

    public static ProcessStartInfo For(Build build, Job job, Build host)
    {
        var start = new ProcessStartInfo(Muxer(), ["exec", "--runtimeconfig", build.RuntimeConfigPath, "--depsfile", build.DepsPath, Path.Combine(build.Directory, "PerfTest.Core.dll")])
        {
            // Test runners start in the output folder, where a test finds the data files of its own build.
            WorkingDirectory = Path.GetRelativePath(host.Directory, Environment.CurrentDirectory) == "." ? build.Directory : Environment.CurrentDirectory,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
            CreateNoWindow = true,
        };
        foreach (var name in start.Environment.Keys.Where(name => InstrumentingVariables.Any(prefix => name.StartsWith(prefix, StringComparison.OrdinalIgnoreCase))).ToList())
        {
            start.Environment.Remove(name);
        }

        // A killed worker would leave the debugger's pipes and the diagnostics socket behind in the temp folder.
        start.Environment["DOTNET_EnableDiagnostics_Debugger"] = "0";
        start.Environment["DOTNET_EnableDiagnostics_IPC"] = "0";
        if (!job.Style.ColdStart)
        {
            // The same tiers and profiles as in production, without the 100 ms pauses between them. A short pause remains so
            // that the framework's start-up code is not promoted too, which would double a launch. Values are hexadecimal.
            start.Environment["DOTNET_TC_BackgroundWorkerTimeoutMs"] = "0";
            start.Environment["DOTNET_TC_CallCountingDelayMs"] = "4";
            start.Environment["DOTNET_TC_CallCountThreshold"] = job.CallCountThreshold.ToString("X", CultureInfo.InvariantCulture);
        }

        job.Variables?.ToList().ForEach(variable => start.Environment[variable.Key] = variable.Value);
        return start;
    }

    private static string Muxer() => File.Exists(Installation.Muxer)
        ? Installation.Muxer
        : throw new PerfTestException("PerfTest starts its workers on an installed .NET runtime, and this test project is self-contained or a single file. Build it without SelfContained and PublishSingleFile.");
}
