using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>The end of <c>dotnet test</c>.</summary>
internal static class ConsoleSummary
{
    /// <summary>Of tests that need no attention; every other test gets its row.</summary>
    private const int MostQuietRows = 20;
    private const int LongestCell = 70;

    public static List<string> Lines(Summary summary)
    {
        var hidden = summary.Results.Where(result => result.Verdict is Verdict.WithinLimit or Verdict.Recorded or Verdict.NoBaseline)
            .OrderByDescending(result => Math.Abs(result.Change ?? 0)).Skip(MostQuietRows).ToHashSet(ReferenceEqualityComparer.Instance);
        string[][] rows = [Summary.Headings, .. summary.Results.Where(result => !hidden.Contains(result)).Select(result => Array.ConvertAll(summary.Cells(result), cell => Shortened(Plain(cell))))];
        int[] widths = [.. Summary.Headings.Select((heading, column) => rows.Skip(1).Any(row => row[column].Length > 0) ? rows.Max(row => row[column].Length) : 0)];
        List<string> lines =
        [
            .. rows.Select(row => string.Join("  ", row.Select((cell, column) => cell.PadRight(widths[column])).Where((_, column) => widths[column] > 0)).TrimEnd()),
            .. hidden.Count > 0 ? [$"and {hidden.Count} more in the report"] : Array.Empty<string>(),
            "",
            .. summary.Rewritten.Select(line => "Rewrote " + line),
            .. summary.Reasons.Select(line => "Not judged: " + line),
            .. summary.SharedMove is { } move ? [move] : Array.Empty<string>(),
            summary.Counts,
        ];
        return [Plain(summary.Title), .. lines.Select(line => ("  " + Plain(line)).TrimEnd())];
    }

    /// <summary>
    /// Free of escape codes and line breaks, and of the marks that CI services obey anywhere in a line. GitHub's "::" counts
    /// only at the start of one, which is always our own word.
    /// </summary>
    public static string Plain(string text) => string.Concat(text.Select(letter => char.IsControl(letter) ? ' ' : letter))
        .Replace("##", "# #", StringComparison.Ordinal).Replace("##", "# #", StringComparison.Ordinal);

    private static string Shortened(string cell) => cell.Length <= LongestCell ? cell : $"{cell[..(LongestCell / 2)]}...{cell[^((LongestCell / 2) - 3)..]}";
}
