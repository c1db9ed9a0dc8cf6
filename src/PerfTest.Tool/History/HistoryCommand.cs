using System.Globalization;
using PerfTest.Reports;

namespace PerfTest.Cli;

internal static class HistoryCommand
{
    public static void Run(Session session, string filter, DirectoryInfo? output)
    {
        var trends = Session.WithProgress("Reading history", _ => Read(session, filter));
        if (trends.Count == 0)
        {
            throw new PerfTestException($"No committed baseline or saved result {(filter.Length > 0 ? $"matches \"{filter}\"" : "was found")} in {session.Root}.");
        }

        var page = Path.Combine(Directory.CreateDirectory(output?.FullName ?? session.Settings.ResultsDirectory).FullName, "history.html");
        AtomicFile.Write(page, ReportPage.Document("PerfTest history", $"<h1>PerfTest history</h1><div class=\"plots\">{string.Concat(trends.Select(Figure))}</div>"));
        var machines = trends.Select(trend => trend.Subject.Environment).Distinct().ToList();
        session.Show(new { Page = page, Trends = trends }, () =>
        {
            Session.Table(
                ["test", "measure", "on", "history", "first", "last", "findings"],
                trends.Select(trend => new[]
                {
                    trend.Subject.Test, trend.Subject.Measure, $"{machines.IndexOf(trend.Subject.Environment) + 1}", Sparkline(trend),
                    trend.Format(trend.Samples[0].Value), trend.Format(trend.Samples[^1].Value), string.Join(", ", trend.Findings),
                }));
            Session.Say([.. machines.Select((machine, i) => $"{i + 1}: {Summary.Describe(machine)}"), $"Plots: {page}"]);
        });
    }

    private static List<Trend> Read(Session session, string filter)
    {
        var baselines = Path.GetRelativePath(session.Root, session.Settings.BaselinesDirectory);
        var git = baselines.StartsWith("..", StringComparison.Ordinal) || Path.IsPathRooted(baselines) ? null : session.Git;
        if (git?.IsShallow() == true)
        {
            Session.Warn("This clone is shallow, so history starts at its edge. To get the rest: git fetch --unshallow");
        }

        // Git's own order stands, since a rebase can put dates out of order. Results are of recent runs, and are merged in by date.
        return [.. (git is null ? [] : Samples.FromGit(git, baselines.Replace('\\', '/'))).Concat(Samples.FromResults(new ResultFolder(session.Settings.ResultsDirectory)))
            .Where(each => each.Subject.Test.Contains(filter, StringComparison.OrdinalIgnoreCase))
            .GroupBy(each => each.Subject, each => each.Sample)
            .Where(series => series.Any(sample => sample.Value > 0))
            .AsParallel().Select(series => Trend.Of(series.Key, InOrder(series))).AsEnumerable()
            .OrderByDescending(trend => trend.Findings.Any()).ThenBy(trend => trend.Subject.Test, StringComparer.Ordinal).ThenByDescending(trend => trend.Subject.Measure, StringComparer.Ordinal)];
    }

    private static Sample[] InOrder(IEnumerable<Sample> samples)
    {
        var latest = DateTime.MinValue;
        return [.. samples.Select(sample => (Sample: sample, Key: sample.Source == "result" ? sample.When : latest = sample.When > latest ? sample.When : latest)).OrderBy(each => each.Key).Select(each => each.Sample)];
    }

    private static string Sparkline(Trend trend)
    {
        const int Width = 24;
        var top = trend.Samples.Max(sample => sample.Value);
        return Histogram.Draw(trend.Samples.Chunk((trend.Samples.Length + Width - 1) / Width).Select(part => part.Average(sample => sample.Value) / top));
    }

    private static string Figure(Trend trend)
    {
        var (samples, top) = (trend.Samples, trend.Samples.Max(sample => sample.Value));
        var chart = new Chart($"{trend.Subject.Measure}, {Units.Count(samples.Length, "sample", "samples")}");
        chart.Line(samples.Select((sample, i) => (X(i), sample.Value / top)), Chart.AgainstColour);
        chart.Dot(X(samples.Length - 1), samples[^1].Value / top, Chart.AgainstColour);
        Array.ForEach(trend.Steps, step => chart.Line([(X(step.Index), 0), (X(step.Index), 1)], Chart.CurrentColour));
        chart.LabelX(Day(samples[0]), Day(samples[^1]));
        chart.LabelY("0", trend.Format(top));
        return $"<section><h2>{Chart.Escape(trend.Subject.Test)}</h2><p class=\"faint\">{Chart.Escape($"{trend.Subject.Project}, {Summary.Describe(trend.Subject.Environment)}")}</p>"
            + $"{chart.ToSvg()}{ReportPage.List("Findings", trend.Findings, "h3")}</section>";

        double X(int index) => index / (samples.Length - 1.0);

        static string Day(Sample sample) => sample.When.ToString("yyyy-MM-dd", CultureInfo.InvariantCulture);
    }
}
