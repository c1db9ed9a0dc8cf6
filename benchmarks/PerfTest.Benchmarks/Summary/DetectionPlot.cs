using OxyPlot;
using OxyPlot.Axes;
using OxyPlot.Legends;
using OxyPlot.Series;

namespace PerfTest.Benchmarks.Summary;

/// <summary>How often each gate fails a test, against the slowdown that was planted.</summary>
internal static class DetectionPlot
{
    public const string FileName = "detection.svg";

    public static void Draw(string folder, params (string Title, List<Observation> Observations)[] gates)
    {
        var model = new PlotModel { Background = OxyColors.White, DefaultFont = "sans-serif", DefaultColors = [OxyColors.RoyalBlue, OxyColors.DarkOrange] };

        // The legend is cut to the width of its text in Arial, and a reader's font may be wider: hence the padding after each title.
        model.Legends.Add(new Legend { LegendPlacement = LegendPlacement.Outside, LegendPosition = LegendPosition.TopLeft, LegendLineSpacing = 6 });
        model.Axes.Add(new LinearAxis { Position = AxisPosition.Bottom, Title = "True slowdown, % (the limit is 10%)", MajorStep = 5, MinimumPadding = 0.03, MaximumPadding = 0.03, ExtraGridlines = [10], ExtraGridlineStyle = LineStyle.Dash });
        model.Axes.Add(new LinearAxis { Position = AxisPosition.Left, Title = "Reported as slower, %", Minimum = -3, Maximum = 103, MajorGridlineStyle = LineStyle.Solid });
        foreach (var (title, observations) in gates.Where(gate => gate.Observations.Count > 0))
        {
            var series = new LineSeries { Title = $"{title}, {observations.Count} verdicts".PadRight(100), MarkerType = MarkerType.Circle, MarkerSize = 4 };
            series.Points.AddRange(observations.GroupBy(each => each.Slowdown).OrderBy(group => group.Key)
                .Select(group => new DataPoint(group.Key, 100 * Rate.Among(group, each => each.IsCaught).Share)));
            model.Series.Add(series);
        }

        File.WriteAllText(Path.Combine(folder, FileName), SvgExporter.ExportToString(model, 640, 400, isDocument: true));
    }
}
