using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>The time to show for a side of a comparison. A slow spell falls on both sides, so it leaves the ratio true and the times too high.</summary>
internal static class CalmTime
{
    /// <summary>Where code and data land usually moves a launch by less than this.</summary>
    private const double OrdinaryFactor = 1.1;

    /// <summary>The median of the launches that are not far slower than the lower quartile, which among many is more than one lucky launch.</summary>
    public static double Of(IEnumerable<Launch> launches)
    {
        double[] times = [.. launches.Select(launch => launch.Nanoseconds).Order()];
        var most = OrdinaryFactor * times[(times.Length - 1) / 4];
        return Stats.Median(times.Where(time => time <= most));
    }
}
