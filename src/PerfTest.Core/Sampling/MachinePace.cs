using System.Diagnostics;
using System.Runtime.CompilerServices;
using PerfTest.Verdicts;

namespace PerfTest.Sampling;

/// <summary>
/// How fast the machine runs just now, from a fixed piece of arithmetic. It shows a changed clock,
/// but little of neighbours, caches and memory, so it may cast doubt on a time but never fail one.
/// </summary>
internal static class MachinePace
{
    private const int Runs = 5, Steps = 200_000, GlanceSteps = 10_000;

    public static double Nanoseconds() => Stats.Median(Enumerable.Range(0, Runs).Select(seed => Run(seed, Steps)));

    /// <summary>A far shorter look, on a scale of its own.</summary>
    public static double Glance() => Math.Min(Run(0, GlanceSteps), Run(1, GlanceSteps));

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static double Run(int seed, int steps)
    {
        var began = Stopwatch.GetTimestamp();

        // Each step waits for the last, so where the loop lands in memory does not matter.
        long state = seed;
        for (var step = 0; step < steps; step++)
        {
            state = (state * 6364136223846793005) + 1;
        }

        Perf.Consume(state);
        return Stopwatch.GetElapsedTime(began).TotalNanoseconds;
    }
}
