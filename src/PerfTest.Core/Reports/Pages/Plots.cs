using System.Globalization;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>The charts of a stage, for the report and for the test's attachment.</summary>
internal static class Plots
{
    private const int Bins = 40;

    public static IEnumerable<Chart> Of(SavedStage stage) =>
        stage.Checks.FirstOrDefault(check => check.Metric == Metric.Growth) is { } growth && stage.Current.Length > 0 ? [Growth(stage, growth)]
        : Histogram.Of(stage, Bins) is { } histogram ? [Distributions(stage, histogram), Timeline(stage, histogram)]
        : [];

    /// <summary>All of a test's charts as one SVG file; null if it has none.</summary>
    public static string? File(SavedResult result) => result.Stages.SelectMany(Of).Select((chart, i) => chart.ToSvg(i * Chart.Height)).ToList() is { Count: > 0 } charts
        ? $"""<svg xmlns="http://www.w3.org/2000/svg" width="{Chart.Width}" height="{charts.Count * Chart.Height}" color="#222"><rect width="100%" height="100%" fill="#fff"/>{string.Concat(charts)}</svg>"""
        : null;

    /// <summary>What the launches of the other side ran.</summary>
    public static string AgainstName(SavedStage stage) =>
        stage.Checks.Any(check => check is { Metric: Metric.Time, Change: not null }) ? "baseline" : stage.Checks.FirstOrDefault(check => check.Metric == Metric.Ratio)?.Label ?? "baseline";

    private static Chart Frame(SavedStage stage, string title)
    {
        var chart = new Chart(stage.Name.Length > 0 ? $"{stage.Name}: {title}" : title);
        chart.Legend(stage.Against.Length > 0 ? AgainstName(stage) : "");
        return chart;
    }

    private static Chart Distributions(SavedStage stage, Histogram histogram)
    {
        var chart = Frame(stage, "Time of a call, by slice");
        Draw(histogram.Against, Chart.AgainstColour);
        Draw(histogram.Current, Chart.CurrentColour);
        chart.LabelX(Units.Time(histogram.Low), Units.Time(histogram.High));
        return chart;

        void Draw(double[] shares, string colour) => chart.Line(
            shares.Length == 0 ? [] : [(0, 0), .. shares.SelectMany((share, i) => new[] { ((double)i / Bins, share), ((i + 1.0) / Bins, share) }), (1, 0)], colour, filled: true);
    }

    private static Chart Timeline(SavedStage stage, Histogram range)
    {
        var chart = Frame(stage, "Slices in order");
        var launches = Math.Max(stage.Against.Length, stage.Current.Length);
        Draw(stage.Against, Chart.AgainstColour);
        Draw(stage.Current, Chart.CurrentColour);
        chart.LabelX("launch 1", $"launch {launches}");
        chart.LabelY(Units.Time(range.Low), Units.Time(range.High));
        return chart;

        void Draw(SavedLaunch[] side, string colour)
        {
            foreach (var (slices, launch) in side.Select((each, i) => (each.Slices, i)))
            {
                var points = slices.Select((time, i) => (X: (launch + 0.05 + (0.9 * (i + 0.5) / slices.Length)) / launches, Y: (time - range.Low) / (range.High - range.Low))).ToList();
                if (points is [var only])
                {
                    chart.Dot(only.X, only.Y, colour);
                }

                chart.Line(points, colour);
            }
        }
    }

    private static Chart Growth(SavedStage stage, Check growth)
    {
        var chart = new Chart($"Growth on log scales: {Headlines.Exponent(growth.Current)}, limit {growth.Limit}");
        var (sizes, times) = (stage.Current.Select(launch => (double)launch.Size).ToList(), stage.Current.Select(launch => launch.Nanoseconds).ToList());
        var points = stage.Current.Select(launch => (X: Place(launch.Size, sizes), Y: Place(launch.Nanoseconds, times))).ToList();
        chart.Line(points.GroupBy(point => point.X).OrderBy(size => size.Key).Select(size => (size.Key, size.Average(point => point.Y))), Chart.CurrentColour);
        points.ForEach(point => chart.Dot(point.X, point.Y, Chart.CurrentColour));
        chart.LabelX(string.Create(CultureInfo.InvariantCulture, $"n = {sizes.Min()}"), string.Create(CultureInfo.InvariantCulture, $"n = {sizes.Max()}"));
        chart.LabelY(Units.Time(times.Min()), Units.Time(times.Max()));
        return chart;

        static double Place(double value, List<double> among) => Math.Log(value / among.Min()) / Math.Log(among.Max() / among.Min());
    }
}
