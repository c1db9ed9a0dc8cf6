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
    private static readonly string[] OuterRunVariables =
    [
        // Set by the outer `dotnet test`. They would pick the SDK.
        "MSBUILD", "_MSBUILD", "VSTEST_", StartupHook.HooksVariable,

        // Set for git hooks, which may run tests. They would point every command at the user's index.
        "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_LITERAL_PATHSPECS",
    ];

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
        var start = ChildProcess.Describe(program, directory, arguments, OuterRunVariables, variables);
        start.StandardOutputEncoding = start.StandardErrorEncoding = Encoding.UTF8;
        try
        {
            return Process.Start(start)!;
        }
        catch (Win32Exception error)
        {
            throw new BuildUnavailableException($"{program} could not be started ({new Win32Exception(error.NativeErrorCode).Message}). Install it and put it on the PATH.");
        }
    }
}
