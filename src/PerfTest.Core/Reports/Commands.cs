using System.Text.RegularExpressions;

namespace PerfTest.Reports;

/// <summary>Commands for people to paste into their shell.</summary>
internal static partial class Commands
{
    /// <summary>Neither cmd nor PowerShell can set a variable in front of a command.</summary>
    public static string Update(string mode, string filterArguments = "") =>
        (OperatingSystem.IsWindows() ? $"dotnet test -e PERFTEST_UPDATE={mode} {filterArguments}" : $"PERFTEST_UPDATE={mode} dotnet test {filterArguments}").TrimEnd();

    /// <summary>F# allows any character in a name, and each shell and runner escapes them differently. Such a name is matched by its words.</summary>
    public static string Filter(string methodName) => Word().Matches(methodName) is var words && words is [var only] && only.Value == methodName
        ? $"--filter \"FullyQualifiedName={methodName}\""
        : $"--filter \"{string.Join('&', words.Select(word => $"FullyQualifiedName~{word.Value}"))}\"";

    [GeneratedRegex(@"[\w.+]+")]
    private static partial Regex Word();
}
