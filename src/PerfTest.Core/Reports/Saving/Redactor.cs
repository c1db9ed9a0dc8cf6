using System.Text.RegularExpressions;

namespace PerfTest.Reports;

/// <summary>Takes absolute paths, and with them user names, out of text that is saved.</summary>
internal sealed partial class Redactor(string root, string home)
{
    /// <summary>For a test's own words, in which something like /api/orders is data.</summary>
    public string OwnFolders(string text) => Replace(Replace(text, root, "."), home, "~");

    public string AnyPaths(string text) => LeadingFolders().Replace(OwnFolders(text), ".../");

    /// <summary>A relative path that leaves the repository spells out the folders around it.</summary>
    public string OutsideRepository(string relative) =>
        relative.StartsWith("../", StringComparison.Ordinal) || Path.IsPathRooted(relative) ? ".../" + Path.GetFileName(relative) : OwnFolders(relative);

    private static string Replace(string text, string folder, string mark) => Path.GetFileName(folder).Length == 0
        ? text
        : Regex.Replace(text, $@"(?<![\w.]){Regex.Escape(folder)}(?![\w-])", mark, RegexOptions.IgnoreCase | RegexOptions.CultureInvariant);

    [GeneratedRegex(@"(?<![\w.~:/\\])([A-Za-z]:[\\/]|/|\\\\)([^\s\\/""']+[\\/])+")]
    private static partial Regex LeadingFolders();
}
