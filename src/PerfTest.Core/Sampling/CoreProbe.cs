using System.Diagnostics;
using System.Runtime.CompilerServices;
using PerfTest.Platforms;

namespace PerfTest.Sampling;

/// <param name="WideLoopNanoseconds">The time of the loop.</param>
/// <param name="Crowding">That time over the best that this process has seen, leaving out what a slower clock explains.</param>
internal readonly record struct CoreReading(double WideLoopNanoseconds, double Crowding)
{
    public bool IsCalm => Crowding < 1.1;
}

/// <summary>
/// Times a loop that needs all of a core's arithmetic units. Another hardware thread on the core, even another machine's,
/// can halve a body's speed with no load to be seen. It hardly moves <see cref="MachinePace"/>, which needs only one unit.
/// </summary>
internal static class CoreProbe
{
    /// <summary>Baselines hold the time of this many steps. A part of them is enough to tell it.</summary>
    private const int Steps = 100_000, Parts = 8;

    private const int Runs = 2;

    private static readonly Lock Gate = new();
    private static double bestWide = double.MaxValue, bestPace = double.MaxValue;

    public static CoreReading Read(int cpu)
    {
        Platform.Current.Pin(cpu);
        var (pace, wide) = (MachinePace.Glance(), Enumerable.Range(0, Runs).Min(Run));
        Platform.Current.Pin(-1);
        lock (Gate)
        {
            (bestWide, bestPace) = (Math.Min(bestWide, wide), Math.Min(bestPace, pace));
            return new CoreReading(wide, wide / bestWide / (pace / bestPace));
        }
    }

    private static double Run(int seed)
    {
        var began = Stopwatch.GetTimestamp();
        Perf.Consume(Loop(seed));
        return Parts * Stopwatch.GetElapsedTime(began).TotalNanoseconds;
    }

    // In a method of its own, since beside the timing it compiles to slower code that feels less.
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static long Loop(int seed)
    {
        // Eight independent chains in turns: one after the other, they feel a neighbour only half as much.
        long a = seed, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
        for (long i = 0; i < Steps / Parts; i++)
        {
            (a, b, c, d, e, f, g, h) = (a + i, b ^ i, c + i, d ^ i, e + i, f ^ i, g + i, h ^ i);
            (a, b, c, d, e, f, g, h) = (a ^ i, b + i, c ^ i, d + i, e ^ i, f + i, g ^ i, h + i);
            (a, b, c, d, e, f, g, h) = (a + i, b ^ i, c + i, d ^ i, e + i, f ^ i, g + i, h ^ i);
            (a, b, c, d, e, f, g, h) = (a ^ i, b + i, c ^ i, d + i, e ^ i, f + i, g ^ i, h + i);
        }

        return a + b + c + d + e + f + g + h;
    }
}
