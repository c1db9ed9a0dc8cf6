using System.Diagnostics;
using System.Runtime;
using PerfTest.Platforms;

namespace PerfTest.Measuring;

/// <summary>The real process under warm-up. It also notes what kind of body this is, from the calls in which the JIT was silent.</summary>
internal sealed class WarmUpSubject(Meter meter, Platform platform) : IWarmUpSubject
{
    /// <summary>More CPU than this on other threads is the body's doing, not the runtime's housekeeping.</summary>
    private const double OtherThreadsShare = 0.1;

    /// <summary>A megabyte a second. Below it, first touches of the heap cost under 0.1% of the time.</summary>
    private const double NotableBytesPerNanosecond = 1e-3;

    private (long Own, long Others) cpu;
    private long compiled;
    private int batches;

    public bool UsesOtherThreads => cpu.Others > OtherThreadsShare * cpu.Own;

    public bool Allocates { get; private set; }

    public double NowNanoseconds => Stopwatch.GetTimestamp() * (1e9 / Stopwatch.Frequency);

    public long CompiledMethods => JitInfo.GetCompiledMethodCount();

    public double QuietNanoseconds => platform.JitQuietNanoseconds;

    public double Call(long calls)
    {
        ConsumedValues.Watching = batches++ == 0;
        meter.ExcludeQueueing = true;
        var before = platform.CpuNanoseconds();
        var slice = meter.Run(calls);
        var after = platform.CpuNanoseconds();
        ConsumedValues.Watching = false;

        cpu = compiled == CompiledMethods ? cpu : default;
        cpu = (cpu.Own + after.Own - before.Own, cpu.Others + after.Others - before.Others);
        compiled = CompiledMethods;
        Allocates = slice.OwnBytes + slice.OtherThreadBytes > NotableBytesPerNanosecond * slice.WallNanoseconds;
        return slice.WallNanoseconds;
    }

    public bool IsCompiling()
    {
        var busy = platform.IsJitBusy();
        compiled = busy ? -1 : compiled;
        return busy;
    }

    public bool MayBeStarved() => platform.MayJitBeStarved();

    public void Pause() => Thread.Sleep(1);
}
