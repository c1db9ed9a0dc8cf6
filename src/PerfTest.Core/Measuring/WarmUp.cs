using System.Runtime.CompilerServices;

namespace PerfTest.Measuring;

/// <summary>What warm-up can do and see in the process.</summary>
internal interface IWarmUpSubject
{
    double NowNanoseconds { get; }

    long CompiledMethods { get; }

    /// <summary>How long the JIT must stay silent: longer where its queue cannot be seen.</summary>
    double QuietNanoseconds { get; }

    /// <summary>Makes the calls and returns how long they took.</summary>
    double Call(long calls);

    /// <summary>If the JIT has work queued or under way, even with no CPU to do it on, gives it a moment and says so.</summary>
    bool WaitIfCompiling();

    /// <summary>A slower look, made only at the end, for platforms on which <see cref="WaitIfCompiling"/> cannot tell.</summary>
    bool MayBeStarved();
}

internal enum Warmth
{
    Settled,

    /// <summary>The JIT was still finding work when the time was up.</summary>
    NeverSettled,

    /// <summary>Calls are too slow to reach the runtime's call-count threshold in a reasonable time.</summary>
    TooSlowToTier,
}

/// <summary>
/// Calls the body until tiered compilation is over: until the JIT has an empty queue before and after enough calls to
/// promote anything that the body calls, and compiled nothing during them. Silence alone proves nothing, since on a
/// loaded machine the JIT's thread may just be waiting for a CPU.
/// </summary>
internal static class WarmUp
{
    /// <summary>The runtime's own number of calls before a method is promoted.</summary>
    public const int DefaultThreshold = 30;

    private const double BatchNanoseconds = 1e6;
    private const double BudgetNanoseconds = 10e9;
    private const int MostLooks = 10;

    /// <summary>What one promotion may cost in calls. Most methods need two.</summary>
    private const double PromotionNanoseconds = 60e6;

    /// <summary>Past this, a call is long enough for its loops and callees to be optimised within it.</summary>
    private const double SelfWarmingNanoseconds = 500e6;

    /// <summary>The call-count threshold under which a body of this speed reaches optimised code soon enough.</summary>
    public static int ThresholdFor(double nanosecondsPerCall) => nanosecondsPerCall > SelfWarmingNanoseconds
        ? DefaultThreshold
        : (int)Math.Clamp(PromotionNanoseconds / nanosecondsPerCall, 2, DefaultThreshold);

    /// <summary>Returns how warm-up ended, and the pilot: how long a call now takes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static (Warmth Warmth, double NanosecondsPerCall) Run(IWarmUpSubject subject, int threshold)
    {
        var (began, quietEnough) = (subject.NowNanoseconds, subject.QuietNanoseconds);
        var (batch, quietCalls, quietTime, compiled) = (1L, 0L, 0.0, -1L);
        var (slowCallsTime, looks) = (0.0, 0);
        while (true)
        {
            var took = subject.Call(batch);
            var perCall = took / batch;
            (quietCalls, quietTime) = (quietCalls + batch, quietTime + took);
            batch = (long)Math.Clamp(BatchNanoseconds / Math.Max(perCall, 0.1), 1, batch * 8);

            // One slow call may be a rare one, or a stall; several in a row are the body's speed. Calls beside a busy JIT
            // say nothing of it: instrumented code can be thirty times slower than it will be.
            var compiling = subject.WaitIfCompiling();
            var telling = compiling && perCall <= SelfWarmingNanoseconds ? 0 : Math.Min(took, PromotionNanoseconds);
            slowCallsTime = perCall > 2 * PromotionNanoseconds / threshold ? slowCallsTime + telling : 0;
            if (perCall > SelfWarmingNanoseconds && slowCallsTime > PromotionNanoseconds || slowCallsTime >= 3 * PromotionNanoseconds && ThresholdFor(perCall) < threshold)
            {
                return (Warmth.TooSlowToTier, perCall);
            }

            if (subject.NowNanoseconds - began > BudgetNanoseconds)
            {
                return (Warmth.NeverSettled, perCall);
            }

            if (compiling || subject.CompiledMethods != compiled)
            {
                (quietCalls, quietTime, compiled) = (0, 0, subject.CompiledMethods);
            }
            else if (quietCalls > threshold && quietTime >= quietEnough)
            {
                // A thread of the test's own may never go idle, so that doubt is bounded.
                if (++looks > MostLooks || (!subject.MayBeStarved() && subject.CompiledMethods == compiled))
                {
                    return (Warmth.Settled, quietTime / quietCalls);
                }

                (quietCalls, quietTime) = (0, 0);
            }
        }
    }
}
