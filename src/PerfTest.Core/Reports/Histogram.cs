namespace PerfTest.Reports;

/// <summary>How the slices of both sides are spread, on one scale.</summary>
/// <param name="Low">Where the first bin starts, in nanoseconds a call.</param>
/// <param name="High">Where the last ends.</param>
/// <param name="Against">For each bin its share of the tallest; empty if there was no other side.</param>
/// <param name="Current">The same for the test's own side.</param>
internal sealed record Histogram(double Low, double High, double[] Against, double[] Current)
{
    private const int FewestSlices = 4;
    private const string Bars = " ▁▂▃▄▅▆▇█";

    /// <summary>Null if there is too little to draw, or the launches are of different sizes.</summary>
    public static Histogram? Of(SavedStage stage, int bins)
    {
        var (against, current) = (Values(stage.Against), Values(stage.Current));
        if (current.Length < FewestSlices || stage.Current.Any(launch => launch.Size != stage.Current[0].Size))
        {
            return null;
        }

        // The slowest few go into the last bin, or one interruption would squeeze all the rest into the first.
        double[][] sides = against.Length > 0 ? [against, current] : [current];
        var (low, high) = (sides.Min(side => side[0]), sides.Max(side => side[(int)(side.Length * 0.97)]));
        high = Math.Max(high, low + Math.Max(Math.Abs(low) * 0.02, 0.01));
        return new Histogram(low, high, Shares(against), Shares(current));

        double[] Shares(double[] values)
        {
            var counts = new double[values.Length > 0 ? bins : 0];
            Array.ForEach(values, value => counts[(int)Math.Min(bins - 1, (value - low) / (high - low) * bins)]++);
            var tallest = counts.DefaultIfEmpty().Max();
            return Array.ConvertAll(counts, count => count / tallest);
        }
    }

    /// <summary>A bar for each height from 0 to 1.</summary>
    public static string Draw(IEnumerable<double> heights) => string.Concat(heights.Select(height => Bars[(int)Math.Ceiling(Math.Clamp(height, 0, 1) * (Bars.Length - 1))]));

    public IEnumerable<string> Lines(string againstName)
    {
        var width = Math.Max(againstName.Length, "current".Length) + 1;
        if (Against.Length > 0)
        {
            yield return Line(againstName, Against);
        }

        yield return Line("current", Current);
        yield return new string(' ', width + 2) + Units.Time(Low).PadRight(Current.Length + 2 - Units.Time(High).Length) + Units.Time(High);

        string Line(string name, double[] shares) => $"  {name.PadRight(width)}|{Draw(shares)}|";
    }

    private static double[] Values(SavedLaunch[] launches) => [.. launches.SelectMany(launch => launch.Slices).Where(double.IsFinite).Order()];
}
