namespace PerfTest.Sampling;

/// <summary>Finds out how busy the machine is, from the <see cref="ClockGaps"/> of several threads.</summary>
internal static class ForeignLoad
{
    private const double WatchNanoseconds = 200e6;

    /// <summary>Longer than an interrupt takes, and shorter than any scheduler's turn.</summary>
    private const double LostTurnNanoseconds = 100e3;

    /// <summary>The share of their time in which this many threads had no CPU.</summary>
    public static double Against(int threads)
    {
        var shares = new double[threads];
        Thread[] watchers = [.. Enumerable.Range(0, threads).Select(i => new Thread(() => shares[i] = LostShare()) { IsBackground = true })];
        Array.ForEach(watchers, watcher => watcher.Start());
        Array.ForEach(watchers, watcher => watcher.Join());
        return shares.Average();
    }

    private static double LostShare()
    {
        var gaps = ClockGaps.Watch(WatchNanoseconds);
        return gaps.Lengths.Where(length => length > LostTurnNanoseconds).Sum() / gaps.ElapsedNanoseconds;
    }
}
