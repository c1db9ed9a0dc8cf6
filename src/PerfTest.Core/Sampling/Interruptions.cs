using PerfTest.Verdicts;

namespace PerfTest.Sampling;

/// <summary>
/// The moments for which the machine stops any thread, such as timer ticks. On a virtual machine they can triple one short
/// call in a hundred, and a percentile would then show them in place of the body's own slow calls.
/// </summary>
/// <param name="Lengths">The nanoseconds of each.</param>
/// <param name="WatchedNanoseconds">The running time in which they fell.</param>
internal sealed record Interruptions(IReadOnlyList<double> Lengths, double WatchedNanoseconds)
{
    private const double WatchNanoseconds = 50e6;

    /// <summary>A longer gap is another thread's turn.</summary>
    private const double LongestNanoseconds = 200e3;

    /// <summary>They are taken to be this much longer and more frequent, since they vary and also cost a body its caches.</summary>
    private const double Margin = 1.5;

    public static Interruptions None { get; } = new([], WatchNanoseconds);

    public static Interruptions Watch()
    {
        List<double> lengths = [];
        var watched = 0.0;

        // Other threads' turns are made up for, so that a busy machine gives as many interruptions to go by.
        while (watched < WatchNanoseconds)
        {
            var gaps = ClockGaps.Watch(WatchNanoseconds - watched);
            lengths.AddRange(gaps.Lengths.Where(length => length < LongestNanoseconds));
            watched += gaps.ElapsedNanoseconds - gaps.Lengths.Sum(length => Math.Max(length - LongestNanoseconds, 0));
        }

        return new Interruptions(lengths, watched);
    }

    /// <summary>The longest time that more calls reach than the percentile leaves out, not counting typical calls that were only interrupted.</summary>
    public double PercentileOf(IEnumerable<double> calls, double percentile)
    {
        var sorted = calls.Order().ToArray();
        var typical = Stats.Median(sorted);
        var beyond = sorted.Length * (100 - percentile) / 100;
        var callsPerInterruption = Margin * sorted.Length * typical / WatchedNanoseconds;
        for (var reaching = (int)beyond + 1; reaching <= sorted.Length / 2; reaching++)
        {
            var time = sorted[^reaching];
            if (reaching - (callsPerInterruption * Lengths.Count(length => typical + (Margin * length) >= time)) > beyond)
            {
                return time;
            }
        }

        return typical;
    }
}
