using System.Diagnostics;
using System.Runtime.CompilerServices;
using PerfTest.Platforms;

namespace PerfTest.Measuring;

/// <summary>Runs slices of one body and reads the clock, the allocation counters and the collections around them.</summary>
internal class Meter(Body body, Platform platform)
{
    protected static readonly double NanosecondsPerTick = 1e9 / Stopwatch.Frequency;

    /// <summary>
    /// The smallest difference per call that means anything. About two cycles, which the placement of code alone can cost.
    /// </summary>
    public virtual double FloorNanoseconds => 0.5;

    /// <summary>Whether time spent waiting for a CPU is left out, which is right only for a single-threaded body.</summary>
    public bool ExcludeQueueing { get; set; }

    protected Body Body => body;

    public static Meter For(Body body, Style style, Platform platform) =>
        style.Threads > 0 ? new Meter(new ParallelBody(body, style.Threads, platform), platform)
        : style.Percentile > 0 || body.Setup is not null ? new SingleCallMeter(body, platform, keepCalls: style.Percentile > 0)
        : new Meter(body, platform);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public Slice Run(long calls)
    {
        Prepare(calls);
        Counters.Take();
        var (gen0, gen1, gen2) = (GC.CollectionCount(0), GC.CollectionCount(1), GC.CollectionCount(2));
        var otherBytes = OtherThreadBytes();
        var start = Stopwatch.GetTimestamp();
        var cost = Measure(calls);
        var wall = (Stopwatch.GetTimestamp() - start) * NanosecondsPerTick;
        otherBytes = OtherThreadBytes() - otherBytes - cost.UnchargedOtherBytes;
        return new Slice
        {
            Calls = body is ParallelBody parallel ? calls * parallel.Threads : calls,
            Nanoseconds = cost.Nanoseconds,
            WallNanoseconds = wall,
            OwnBytes = cost.OwnBytes,
            OtherThreadBytes = Math.Max(0, otherBytes),
            Gen0 = GC.CollectionCount(0) - gen0,
            Gen1 = GC.CollectionCount(1) - gen1,
            Gen2 = GC.CollectionCount(2) - gen2,
            Counters = Counters.Take(),
            SingleCalls = cost.SingleCalls,
        };
    }

    /// <summary>Makes calls that are not measured.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public virtual void LeadIn(long calls) => body.Call(calls);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected static long OtherThreadBytes() => GC.GetTotalAllocatedBytes(precise: true) - GC.GetAllocatedBytesForCurrentThread();

    protected virtual void Prepare(long calls)
    {
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected virtual Cost Measure(long calls)
    {
        var bytes = GC.GetAllocatedBytesForCurrentThread();
        var start = Mark();
        var end = body.Call(calls);
        bytes = GC.GetAllocatedBytesForCurrentThread() - bytes;
        return new Cost(Elapsed(start, end, Mark()), bytes, 0, []);
    }

    /// <summary>The clock and this thread's time in the run queue, read with no pre-emption between them.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected Moment Mark()
    {
        while (true)
        {
            var queued = ExcludeQueueing ? platform.QueuedNanoseconds() : 0;
            var now = Stopwatch.GetTimestamp();
            if (!ExcludeQueueing || platform.QueuedNanoseconds() == queued)
            {
                return new Moment(Stopwatch.GetTimestamp(), queued, now);
            }
        }
    }

    /// <summary>The time from <paramref name="start"/> to <paramref name="end"/>, given a mark taken soon after the end.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected static double Elapsed(Moment start, long end, Moment after)
    {
        var whole = (end - start.Ticks) * NanosecondsPerTick;

        // The wait may have fallen after the end, so it is taken from the span that surely holds it.
        var queued = after.Queued - start.Queued;
        return queued == 0 ? whole : Math.Clamp(((after.QueuedAt - start.Ticks) * NanosecondsPerTick) - queued, 0, Math.Max(0, whole));
    }

    /// <param name="Ticks">The latest timestamp, from which a call is timed.</param>
    /// <param name="Queued">Nanoseconds spent in the run queue so far.</param>
    /// <param name="QueuedAt">A timestamp at which <paramref name="Queued"/> was exact.</param>
    protected readonly record struct Moment(long Ticks, long Queued, long QueuedAt);

    protected readonly record struct Cost(double Nanoseconds, long OwnBytes, long UnchargedOtherBytes, double[] SingleCalls);
}
