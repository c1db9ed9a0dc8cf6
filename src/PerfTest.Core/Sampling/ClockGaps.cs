using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace PerfTest.Sampling;

/// <summary>The times for which a thread stood still while it did nothing but read the clock.</summary>
/// <param name="Lengths">The nanoseconds of each.</param>
/// <param name="ElapsedNanoseconds">How long the thread watched, gaps included.</param>
internal sealed record ClockGaps(IReadOnlyList<double> Lengths, double ElapsedNanoseconds)
{
    /// <summary>A shorter gap is the clock's own cost.</summary>
    private const double ShortestNanoseconds = 1e3;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static ClockGaps Watch(double nanoseconds)
    {
        List<double> lengths = [];
        var (elapsed, nanosecondsPerTick) = (0.0, 1e9 / Stopwatch.Frequency);
        for (var last = Stopwatch.GetTimestamp(); elapsed < nanoseconds;)
        {
            var now = Stopwatch.GetTimestamp();
            var gap = (now - last) * nanosecondsPerTick;
            (last, elapsed) = (now, elapsed + gap);
            if (gap > ShortestNanoseconds)
            {
                lengths.Add(gap);
            }
        }

        return new ClockGaps(lengths, elapsed);
    }
}
