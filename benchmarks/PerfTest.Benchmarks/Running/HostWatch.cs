using System.Diagnostics;
using PerfTest.Sampling;

namespace PerfTest.Benchmarks.Running;

/// <summary>
/// Tells whether an idle virtual machine is really quiet: other tenants can halve a core's speed with no load to be seen.
/// It times a fixed loop on each core in turn, so what is being measured has no say. That takes about 0.2% of a core.
/// </summary>
internal static class HostWatch
{
    /// <summary>The share of looks that must find a core to itself.</summary>
    public const double QuietShare = 0.9;

    private static readonly TimeSpan Interval = TimeSpan.FromMilliseconds(50), Glance = TimeSpan.FromSeconds(2), Patience = TimeSpan.FromSeconds(20);

    /// <summary>Gives the host a while to become quiet, then measures whether it has or not.</summary>
    public static async Task<(T Result, double CalmShare)> During<T>(Func<Task<T>> measure)
    {
        var waited = Stopwatch.StartNew();
        for (var share = 0.0; share < QuietShare && waited.Elapsed < Patience;)
        {
            share = await CalmShareUntil(Task.Delay(Glance));
        }

        var measuring = measure();
        var calmShare = await CalmShareUntil(measuring);
        return (await measuring, calmShare);
    }

    private static async Task<double> CalmShareUntil(Task end)
    {
        using var timer = new PeriodicTimer(Interval);
        var (looks, calm) = (0, 0);
        do
        {
            calm += CoreProbe.Read(looks++ % Environment.ProcessorCount).IsCalm ? 1 : 0;
        }
        while (await timer.WaitForNextTickAsync() && !end.IsCompleted);

        return (double)calm / looks;
    }
}
