using System.Text;

namespace PerfTest.Benchmarks.Summary;

/// <summary>The summary, in Markdown.</summary>
internal sealed class Page
{
    private readonly StringBuilder text = new();

    public void Heading(string title) => Paragraph("## " + title);

    public void Paragraph(string words) => text.Append(words).Append("\n\n");

    public void Table(string[] header, IEnumerable<string[]> rows)
    {
        var body = rows.ToList();
        if (body.Count > 0)
        {
            string[][] lines = [header, [.. header.Select(_ => "---")], .. body];
            Paragraph(string.Join('\n', lines.Select(cells => $"| {string.Join(" | ", cells.Select(cell => cell.Replace("|", "\\|", StringComparison.Ordinal).ReplaceLineEndings(" ")))} |")));
        }
    }

    public void Targets(params IEnumerable<Finding> findings) => Table(
        ["Measure", "Target", "Result", "Sample", "Met"],
        findings.Select(finding => new[] { finding.Measure, finding.Target, finding.Result, $"{finding.Sample}", Finding.Word(finding.Met) }));

    public override string ToString() => text.ToString();
}

/// <summary>A figure held against its target.</summary>
internal sealed record Finding(string Measure, string Target, string Result, int Sample, bool Met)
{
    public static string Word(bool met) => met ? "met" : "**missed**";
}
