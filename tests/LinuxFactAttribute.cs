using System.Diagnostics;

namespace PerfTest;

/// <summary>A test that uses /proc or Linux's own programs.</summary>
internal sealed class LinuxFactAttribute : FactAttribute
{
    /// <param name="needs">A shell command that must succeed, for what containers and some distributions forbid.</param>
    public LinuxFactAttribute(string? needs = null) =>
        Skip = !OperatingSystem.IsLinux() ? "Needs Linux." : needs is null || Succeeds(needs) ? null : $"`{needs}` fails here.";

    private static bool Succeeds(string command)
    {
        using var shell = Process.Start("sh", ["-c", command + " 2> /dev/null"]);
        shell.WaitForExit();
        return shell.ExitCode == 0;
    }
}
