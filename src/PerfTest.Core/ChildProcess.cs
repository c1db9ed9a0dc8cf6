using System.Diagnostics;

namespace PerfTest;

/// <summary>What all the processes that PerfTest starts have in common: no console, and nothing that instruments them.</summary>
internal static class ChildProcess
{
    private static readonly string[] ProfilerPrefixes =
    [
        "CORECLR_ENABLE_PROFILING", "CORECLR_PROFILER", "COR_ENABLE_PROFILING", "COR_PROFILER", "DOTNET_ENABLE_PROFILING", "DOTNET_PROFILER",
        "MicrosoftInstrumentationEngine_", "CODE_COVERAGE_",
    ];

    /// <param name="program">The program.</param>
    /// <param name="directory">Its working directory.</param>
    /// <param name="arguments">One string for each argument.</param>
    /// <param name="withheld">How the names of further variables start that it must not inherit.</param>
    /// <param name="variables">What to add to its environment.</param>
    public static ProcessStartInfo Describe(string program, string directory, IEnumerable<string> arguments, string[] withheld, IEnumerable<KeyValuePair<string, string>> variables)
    {
        var start = new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = directory,
            CreateNoWindow = true,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        foreach (var name in start.Environment.Keys.Where(name => ProfilerPrefixes.Concat(withheld).Any(prefix => name.StartsWith(prefix, StringComparison.OrdinalIgnoreCase))).ToList())
        {
            start.Environment.Remove(name);
        }

        foreach (var (name, value) in variables)
        {
            start.Environment[name] = value;
        }

        return start;
    }
}
