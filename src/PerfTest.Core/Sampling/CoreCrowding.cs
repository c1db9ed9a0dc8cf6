using System.Diagnostics;
using System.Runtime.CompilerServices;
using PerfTest.Platforms;
using PerfTest.Verdicts;

namespace PerfTest.Sampling;

/// <summary>
/// Times a loop that needs all of a core's arithmetic units. Another hardware thread on the core, even another machine's,
/// can halve a body's speed with no load to be seen. It hardly moves <see cref="MachinePace"/>, which needs only one unit.
/// </summary>
internal sealed class CoreCrowding
{
    private const int Runs = 3, Steps = 100_000;

    private readonly List<double[]> launches = [];

    /// <summary>The best time that the loop had on any core.</summary>
    public double CalmNanoseconds => launches.Min(cores => cores.Min());

    /// <summary>Its time on the worst core of a typical launch.</summary>
    public double UsualNanoseconds => Stats.Median(launches.Select(cores => cores.Max()));

    /// <param name="cpus">The cores that a launch has just run on.</param>
    public void Watch(IEnumerable<int> cpus)
    {
        launches.Add([.. cpus.Distinct().Select(cpu =>
        {
            Platform.Current.Pin(cpu);
            return Enumerable.Range(0, Runs).Min(Run);
        })]);
        Platform.Current.Pin(-1);
    }

    private static double Run(int seed)
    {
        var began = Stopwatch.GetTimestamp();
        Perf.Consume(Loop(seed));
        return Stopwatch.GetElapsedTime(began).TotalNanoseconds;
    }

    // In a method of its own, since beside the timing it compiles to slower code that feels less.
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static long Loop(int seed)
    {
        // Eight independent chains in turns: one after the other, they feel a neighbour only half as much.
        long a = seed, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
        for (long i = 0; i < Steps; i++)
        {
            (a, b, c, d, e, f, g, h) = (a + i, b ^ i, c + i, d ^ i, e + i, f ^ i, g + i, h ^ i);
            (a, b, c, d, e, f, g, h) = (a ^ i, b + i, c ^ i, d + i, e ^ i, f + i, g ^ i, h + i);
            (a, b, c, d, e, f, g, h) = (a + i, b ^ i, c + i, d ^ i, e + i, f ^ i, g + i, h ^ i);
            (a, b, c, d, e, f, g, h) = (a ^ i, b + i, c ^ i, d + i, e ^ i, f + i, g ^ i, h + i);
        }

        return a + b + c + d + e + f + g + h;
    }
}
