using System.Diagnostics;
using System.Runtime;
using System.Runtime.CompilerServices;
using PerfTest.Platforms;

namespace PerfTest.Measuring;

/// <summary>
/// The real process under warm-up. It also notes what kind of body this is, from the calls in which the JIT was silent.
/// What runs between batches is compiled optimised at once: its own promotions would keep the JIT from falling silent.
/// </summary>
internal sealed class WarmUpSubject(Meter meter, Platform platform, Action reportProgress) : IWarmUpSubject
{
    /// <summary>How often the host hears that calls still return, so that it need not wait out a whole warm-up to see a hang.</summary>
    public const double ProgressSeconds = 0.5;

    /// <summary>More CPU than this on other threads is the body's doing, not the runtime's housekeeping.</summary>
    private const double OtherThreadsShare = 0.1;

    /// <summary>That housekeeping can take 1% of the time, which is more than a body that mostly waits, so such a body counts as taking this share.</summary>
    private const double LeastOwnShare = 0.3;

    /// <summary>What a test framework may still have under way when warm-up begins.</summary>
    private const int StrayPoolItems = 3;

    /// <summary>A megabyte a second. Below it, first touches of the heap cost under 0.1% of the time.</summary>
    private const double NotableBytesPerNanosecond = 1e-3;

    /// <summary>Calls take CPU time from a busy JIT, but must still come now and then, or one that always has work would stop warm-up altogether.</summary>
    private const double LongestPauseNanoseconds = 50e6;

    private readonly long poolItemsBefore = PoolItems;
    private long ownCpu, otherCpu, bytes, compiled, batches;
    private double nanoseconds;
    private bool wasCompiling;
    private long reported = Stopwatch.GetTimestamp();

    /// <summary>On a busy machine the pool may get no CPU while the caller does all the work, so what was queued counts too.</summary>
    public bool UsesOtherThreads => otherCpu > OtherThreadsShare * Math.Max(ownCpu, LeastOwnShare * nanoseconds) || PoolItems - poolItemsBefore > Math.Max(batches / 2, StrayPoolItems);

    public bool Allocates => bytes > NotableBytesPerNanosecond * nanoseconds;

    public double QuietNanoseconds => platform.JitQuietNanoseconds;

    public double NowNanoseconds
    {
        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        get => Stopwatch.GetTimestamp() * (1e9 / Stopwatch.Frequency);
    }

    public long CompiledMethods
    {
        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        get => JitInfo.GetCompiledMethodCount();
    }

    private static long PoolItems => ThreadPool.CompletedWorkItemCount + ThreadPool.PendingWorkItemCount;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public double Call(long calls)
    {
        ConsumedValues.Watching = batches++ == 0;
        var (cpuBefore, bytesBefore, began) = (platform.CpuNanoseconds(), GC.GetTotalAllocatedBytes(), NowNanoseconds);
        meter.LeadIn(calls);
        var (took, cpu) = (NowNanoseconds - began, platform.CpuNanoseconds());
        ConsumedValues.Watching = false;

        // The JIT's thread would pass for the body's, so a batch in which it worked counts only until there is another.
        var compiling = compiled != CompiledMethods;
        if (compiling || wasCompiling)
        {
            (ownCpu, otherCpu, bytes, nanoseconds, compiled) = (0, 0, 0, 0, CompiledMethods);
        }

        wasCompiling = compiling;
        ownCpu += cpu.Own - cpuBefore.Own;
        otherCpu += cpu.Others - cpuBefore.Others;
        bytes += GC.GetTotalAllocatedBytes() - bytesBefore;
        nanoseconds += took;
        if (Stopwatch.GetTimestamp() - reported > ProgressSeconds * Stopwatch.Frequency)
        {
            reported = Stopwatch.GetTimestamp();
            reportProgress();
        }

        return took;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public bool WaitIfCompiling()
    {
        var (began, waited) = (NowNanoseconds, false);
        while (platform.IsJitBusy() && !(waited && NowNanoseconds - began > LongestPauseNanoseconds))
        {
            platform.Nap();
            (compiled, waited) = (-1, true);
        }

        return waited;
    }

    public bool MayBeStarved() => platform.MayJitBeStarved();
}
