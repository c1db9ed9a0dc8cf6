using System.ComponentModel;
using System.Diagnostics;
using System.Text;

namespace PerfTest.Builds;

internal sealed record ToolResult(int ExitCode, string Output, string Error)
{
    public bool Succeeded => ExitCode == 0;
}

/// <summary>Runs git or the SDK to its end, apart from whatever started the tests.</summary>
internal static class Tool
{
    // Set by the outer `dotnet test` and by coverage tools. They would pick the SDK and profile the compiler.
    private static readonly string[] OuterRunPrefixes =
        ["MSBUILD", "_MSBUILD", "VSTEST_", "CORECLR_", "COR_", "MicrosoftInstrumentationEngine_", "CODE_COVERAGE_", "DOTNET_STARTUP_HOOKS"];

    // Set for git hooks, which may run tests. They would point every command at the user's index.
    private static readonly string[] RepositoryVariables =
        ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_LITERAL_PATHSPECS"];

    private static readonly TimeSpan TimeLimit = TimeSpan.FromMinutes(30);

    // A server that the tool started may keep the pipes open for good.
    private static readonly TimeSpan LastOutputLimit = TimeSpan.FromSeconds(5);

    public static ToolResult Run(string program, string directory, IEnumerable<string> arguments, IReadOnlyDictionary<string, string> variables, CancellationToken cancellation)
    {
        cancellation.ThrowIfCancellationRequested();
        using var process = Start(program, directory, arguments, variables);
        process.StandardInput.Close();
        var output = new PipeDrain(process.StandardOutput);
        var error = new PipeDrain(process.StandardError);
        using (cancellation.Register(() => process.Kill(entireProcessTree: true)))
        {
            if (!process.WaitForExit(TimeLimit))
            {
                process.Kill(entireProcessTree: true);
                throw new BuildUnavailableException($"{program} was stopped after {TimeLimit.TotalMinutes} minutes. Check that a Release build needs no input, such as a feed's password.");
            }
        }

        cancellation.ThrowIfCancellationRequested();
        return new(process.ExitCode, output.Read(LastOutputLimit), error.Read(LastOutputLimit));
    }

    private static Process Start(string program, string directory, IEnumerable<string> arguments, IReadOnlyDictionary<string, string> variables)
    {
        var start = new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = directory,
            CreateNoWindow = true,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
            StandardOutputEncoding = Encoding.UTF8,
            StandardErrorEncoding = Encoding.UTF8,
        };
        foreach (var name in start.Environment.Keys.Where(IsOfOuterRun).ToList())
        {
            start.Environment.Remove(name);
        }

        foreach (var (name, value) in variables)
        {
            start.Environment[name] = value;
        }

        try
        {
            return Process.Start(start)!;
        }
        catch (Win32Exception error)
        {
            throw new BuildUnavailableException($"{program} could not be started ({new Win32Exception(error.NativeErrorCode).Message}). Install it and put it on the PATH.");
        }
    }

    private static bool IsOfOuterRun(string name) =>
        RepositoryVariables.Contains(name) || OuterRunPrefixes.Any(prefix => name.StartsWith(prefix, StringComparison.OrdinalIgnoreCase));
}
