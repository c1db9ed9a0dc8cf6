using System.Globalization;
using System.Text;
using PerfTest.Verdicts;
using static PerfTest.Reports.Chart;

namespace PerfTest.Reports;

/// <summary>The HTML report. A test's details wait in a template until its row is opened, which keeps a long page quick.</summary>
internal static class ReportPage
{
    public static string Of(Summary summary)
    {
        var ended = summary.Results.Select(result => result.Ended).DefaultIfEmpty().Max().ToString("yyyy-MM-dd HH:mm 'UTC'", CultureInfo.InvariantCulture);
        var commits = summary.Results.Select(result => result.Commit).OfType<string>().Distinct().Select(commit => ", commit " + string.Concat(commit.Take(7)));
        var body = new StringBuilder($"<h1>{Escape(summary.Title)}</h1><p class=\"counts\">{summary.Counts}</p><p class=\"faint\">{ended}{Escape(string.Concat(commits))}</p>");
        body.Append(summary.SharedMove is { } move ? $"<p class=\"notice\">{move}</p>" : "")
            .Append(List("Different by environment", summary.Differences))
            .Append("<input id=\"filter\" type=\"search\" placeholder=\"Filter tests\" aria-label=\"Filter tests\"><table id=\"tests\"><thead><tr>")
            .AppendJoin("", Summary.Headings.Select(heading => $"<th><button>{heading}</button></th>")).Append("<th>interval and limit</th></tr></thead>")
            .AppendJoin('\n', summary.Results.Select(result => Rows(summary, result))).Append("</table>")
            .Append(List("Rewritten", summary.Rewritten))
            .Append(List("Not judged", summary.Reasons))
            .Append(List("Measured on", summary.Environments));
        return Document(summary.Title, body.ToString());
    }

    /// <summary>A page that needs nothing else, and that may load nothing else.</summary>
    public static string Document(string title, string body) => $"""
        <!doctype html>
        <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
        <title>{Escape(title)}</title><style>{Resource("report.css")}</style></head>
        <body>{body}<script>{Resource("report.js")}</script></body></html>
        """;

    public static string List(string heading, IEnumerable<string> items, string tag = "h2") =>
        string.Concat(items.Select(item => $"<li>{Escape(item)}</li>")) is { Length: > 0 } list ? $"<{tag}>{heading}</{tag}><ul>{list}</ul>" : "";

    private static string Resource(string name)
    {
        using var reader = new StreamReader(typeof(ReportPage).Assembly.GetManifestResourceStream(name)!);
        return reader.ReadToEnd();
    }

    private static string Rows(Summary summary, SavedResult result)
    {
        var (cells, check) = (summary.Cells(result), result.Leading);
        var alarms = result.Stages.Sum(stage => stage.Alarms.Length);
        return $"<tbody><tr class=\"test\">{Badge(result.Verdict)}<td><button aria-expanded=\"false\">{Escape(cells[1])}</button></td>"
            + $"<td>{Escape(cells[2])}{(alarms > 0 ? $" <span class=\"badge Inconclusive\">{Units.Count(alarms, "alarm", "alarms")}</span>" : "")}</td>"
            + Cell(cells[3], check?.Against) + Cell(cells[4], check?.Current) + Cell(cells[5], result.Change) + Cell(cells[6], check?.LimitChange)
            + $"<td>{Gauge(check)}</td></tr><template><tr class=\"details\"><td colspan=\"8\">{Details(result)}</td></tr></template></tbody>";
    }

    private static string Badge(Verdict verdict) => $"<td data-order=\"{(int)verdict}\"><span class=\"badge {verdict}\">{Summary.Label(verdict)}</span></td>";

    private static string Cell(string text, double? order) => $"<td class=\"number\" data-order=\"{order?.ToString(CultureInfo.InvariantCulture)}\">{Escape(text)}</td>";

    private static string Details(SavedResult result) =>
        $"<p><strong>{Escape(result.Headline)}</strong></p>{List("Where to look", result.Causes, "h3")}"
        + string.Concat(result.Stages.Select(stage =>
            $"{(stage.Name.Length > 0 ? $"<h3>{Escape(stage.Name)}</h3>" : "")}<table>{string.Concat(stage.Checks.Select(CheckRow))}</table>"
            + $"<div class=\"plots\">{string.Concat(Plots.Of(stage).Select(chart => chart.ToSvg()))}</div>"
            + $"{List("Alarms", stage.Alarms.Select(alarm => alarm.Text), "h3")}<p class=\"faint\">{Escape(stage.Method)}, {stage.Seconds.ToString("0.0", CultureInfo.InvariantCulture)} s.</p>"))
        + List("Notes", result.Problems.Concat(result.Notes), "h3");

    private static string CheckRow(Check check) =>
        $"<tr><td>{Escape(check.Label)}</td><td>{(check.Against is { } against ? CheckTable.Value(check, against) + " → " : "")}{CheckTable.Value(check, check.Current)}</td>"
        + $"<td>{CheckTable.Change(check)}</td><td>{(check.Limit.Length > 0 ? "limit " + Escape(check.Limit) : "")}</td><td>{Gauge(check)}</td></tr>";

    /// <summary>The change with its interval, between a mark for no change and one for the limit. The marks line up from row to row.</summary>
    private static string Gauge(Check? check)
    {
        const int Zero = 70, Limit = 110, End = 190;
        if (check is not { Metric: Metric.Time, Change: { } change, LimitChange: > 0 and var limit })
        {
            return "";
        }

        var x = change.Map(value => Math.Round(Math.Clamp(Zero + (value / limit * (Limit - Zero)), 4, End - 4)));
        return string.Create(
            CultureInfo.InvariantCulture,
            $"""<svg class="gauge {check.Verdict}" width="{End}" height="16" aria-hidden="true"><rect x="{Limit}" width="{End - Limit}" height="16"/><path class="zero" d="M{Zero} 0v16"/><path class="limit" d="M{Limit} 0v16"/><path d="M{x.Lower} 8H{x.Upper}"/><circle cx="{x.Estimate}" cy="8" r="3.5"/></svg>""");
    }
}
