using System.Text;

namespace PerfTest.Reports;

internal static class MarkdownSummary
{
    public static string Of(Summary summary, int mostRows)
    {
        var text = new StringBuilder($"### {Escape(summary.Title)}\n\n{summary.Counts}\n\n");
        text.Append(summary.SharedMove is { } move ? $"**{move}**\n\n" : "");
        Row(Summary.Headings);
        Row(Summary.Headings.Select(_ => "---"));
        foreach (var result in summary.Results.Take(mostRows))
        {
            Row(summary.Cells(result).Select(Escape));
        }

        text.Append(summary.Results.Length > mostRows ? $"\n{summary.Results.Length - mostRows} more are in the report.\n" : "");
        List("Where to look", summary.Results.Where(result => result.Causes.Length > 0).Select(result => $"{summary.Name(result)}: {string.Join("; ", result.Causes)}"));
        List("Rewritten", summary.Rewritten);
        List("Not judged", summary.Reasons);
        List("Different by environment", summary.Differences);
        List("Measured on", summary.Environments);
        return text.Append('\n').ToString();

        void Row(IEnumerable<string> cells) => text.Append("| ").AppendJoin(" | ", cells).Append(" |\n");

        void List(string heading, IEnumerable<string> items)
        {
            if (string.Concat(items.Take(mostRows).Select(item => $"- {Escape(item)}\n")) is { Length: > 0 } list)
            {
                text.Append("\n**").Append(heading).Append("**\n\n").Append(list);
            }
        }
    }

    /// <summary>CommonMark lets a backslash disarm any ASCII punctuation. These are the marks that mean something inside a line.</summary>
    public static string Escape(string text) =>
        string.Concat(text.Select(letter => char.IsControl(letter) ? " " : @"\`*_[]<>|&~$#@:!".Contains(letter, StringComparison.Ordinal) ? $"\\{letter}" : $"{letter}"));
}
