using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace PerfTest.Sampling;

/// <summary>Finds out how busy the machine is, from the gaps that threads see while they do nothing but read the clock.</summary>
internal static class ForeignLoad
{
    private static readonly long WatchTicks = Stopwatch.Frequency / 5;

    /// <summary>Longer than an interrupt takes, and shorter than any scheduler's turn.</summary>
    private static readonly long GapTicks = Stopwatch.Frequency / 10_000;

    /// <summary>The share of their time in which this many threads had no CPU.</summary>
    public static double Against(int threads)
    {
        var shares = new double[threads];
        Thread[] watchers = [.. Enumerable.Range(0, threads).Select(i => new Thread(() => shares[i] = LostShare()) { IsBackground = true })];
        Array.ForEach(watchers, watcher => watcher.Start());
        Array.ForEach(watchers, watcher => watcher.Join());
        return shares.Average();
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static double LostShare()
    {
        var began = Stopwatch.GetTimestamp();
        var (last, lost) = (began, 0L);
        while (last - began < WatchTicks)
        {
            var now = Stopwatch.GetTimestamp();
            (lost, last) = (now - last > GapTicks ? lost + (now - last) : lost, now);
        }

        return (double)lost / (last - began);
    }
}
