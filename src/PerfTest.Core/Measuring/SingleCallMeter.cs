using System.Diagnostics;
using System.Runtime.CompilerServices;
using PerfTest.Platforms;

namespace PerfTest.Measuring;

/// <summary>Times each call alone: for percentiles, and to leave out the set-up between calls.</summary>
internal sealed class SingleCallMeter(Body body, Platform platform, bool keepCalls) : Meter(body, platform)
{
    /// <summary>Losing the CPU takes longer than this, so quicker calls need not pay for asking whether they did.</summary>
    private static readonly long PreemptionTicks = (long)(20_000 / NanosecondsPerTick);

    private readonly (double Cost, double Step) timer = ProbeTimer();
    private double[] times = [];
    private bool otherThreadsAllocate;

    // A mean over many calls averages the timer's steps out; a percentile does not.
    public override double FloorNanoseconds => keepCalls ? Math.Max(timer.Cost, timer.Step) : Math.Max(base.FloorNanoseconds, timer.Cost / 4);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override void LeadIn(long calls)
    {
        for (; calls > 0; calls--)
        {
            Body.Setup?.Invoke();
            Body.Call(1);
        }
    }

    protected override void Prepare(long calls) => times = keepCalls ? new double[calls] : [];

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override Cost Measure(long calls)
    {
        var (total, ownBytes, unchargedBytes) = (0.0, 0L, 0L);
        var otherBytesBefore = OtherThreadBytes();
        var mark = Mark();
        var end = mark.Ticks;
        for (var call = 0L; call < calls; call++)
        {
            unchargedBytes += RunSetup();
            var bytes = GC.GetAllocatedBytesForCurrentThread();
            var start = Stopwatch.GetTimestamp();
            mark = start - end > PreemptionTicks ? Mark() : mark with { Ticks = start };
            end = Body.Call(1);
            ownBytes += GC.GetAllocatedBytesForCurrentThread() - bytes;
            var after = end - mark.Ticks > PreemptionTicks ? Mark() : mark;
            var nanoseconds = Elapsed(mark, end, after) - timer.Cost;
            mark = after;
            total += nanoseconds;
            if (keepCalls)
            {
                times[call] = Math.Max(0, nanoseconds);
            }
        }

        otherThreadsAllocate = OtherThreadBytes() > otherBytesBefore;
        return new Cost(Math.Max(0, total), ownBytes, unchargedBytes, times);
    }

    /// <summary>Returns what the set-up allocated on other threads. Asking is slow, so it is done only once they do.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private long RunSetup()
    {
        if (Body.Setup is not { } setup)
        {
            return 0;
        }

        var before = otherThreadsAllocate ? OtherThreadBytes() : 0;
        Counters.Enabled = false;
        setup();
        Counters.Enabled = true;
        return otherThreadsAllocate ? OtherThreadBytes() - before : 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static (double Cost, double Step) ProbeTimer()
    {
        const int Batches = 10, Reads = 200;
        var (fastest, step) = (long.MaxValue, long.MaxValue);
        for (var batch = 0; batch < Batches; batch++)
        {
            var first = Stopwatch.GetTimestamp();
            var last = first;
            for (var read = 0; read < Reads; read++)
            {
                var now = Stopwatch.GetTimestamp();
                step = now > last ? Math.Min(step, now - last) : step;
                last = now;
            }

            fastest = Math.Min(fastest, last - first);
        }

        return (fastest * NanosecondsPerTick / Reads, step * NanosecondsPerTick);
    }
}
