using PerfTest.Measuring;

namespace PerfTest.Tests.Measuring;

public class WarmUpTests
{
    [Theory]
    [InlineData(1, 1e6)]
    [InlineData(1e3, 1e6)]
    [InlineData(1e6, 1e6)]
    [InlineData(1e3, 2e9)] // A loaded machine, on which the JIT's thread waits for seconds.
    public void It_ends_only_when_the_last_tier_is_in_place(double nanoseconds, double compileTime)
    {
        var runtime = new FakeRuntime(nanoseconds, compileTime, WarmUp.DefaultThreshold);

        var (warmth, perCall) = WarmUp.Run(runtime, WarmUp.DefaultThreshold);

        Assert.Equal((Warmth.Settled, 2), (warmth, runtime.Tier));
        Assert.Equal(nanoseconds, perCall, tolerance: nanoseconds / 1e6);
        Assert.InRange(runtime.NowNanoseconds, 0, (2 * compileTime) + 400e6);
    }

    [Fact]
    public void Where_the_queue_cannot_be_seen_a_starved_JIT_is_still_waited_for()
    {
        var runtime = new FakeRuntime(1e3, 100e6, WarmUp.DefaultThreshold) { QueueIsVisible = false };

        Assert.Equal((Warmth.Settled, 2), (WarmUp.Run(runtime, WarmUp.DefaultThreshold).Warmth, runtime.Tier));
    }

    [Theory]
    [InlineData(20e6)]
    [InlineData(100e6)]
    public void A_slow_body_asks_for_a_lower_threshold_and_then_settles(double nanoseconds)
    {
        var (warmth, perCall) = WarmUp.Run(new FakeRuntime(nanoseconds, 1e6, WarmUp.DefaultThreshold), WarmUp.DefaultThreshold);
        var threshold = WarmUp.ThresholdFor(perCall);
        var again = new FakeRuntime(nanoseconds, 1e6, threshold);

        Assert.Equal((Warmth.TooSlowToTier, Warmth.Settled, 2), (warmth, WarmUp.Run(again, threshold).Warmth, again.Tier));
        Assert.InRange(again.NowNanoseconds, 0, 25 * nanoseconds);
    }

    [Fact]
    public void A_quick_body_that_is_slow_until_the_JIT_is_done_keeps_the_usual_threshold()
    {
        var runtime = new FakeRuntime(0.3e6, 1e9, threshold: 1) { Slowness = 30 };

        Assert.Equal((Warmth.Settled, 2), (WarmUp.Run(runtime, WarmUp.DefaultThreshold).Warmth, runtime.Tier));
    }

    [Fact]
    public void A_body_of_seconds_is_called_twice()
    {
        var runtime = new FakeRuntime(3e9, 1e6, WarmUp.DefaultThreshold) { Slowness = 1 };

        Assert.Equal((Warmth.TooSlowToTier, 6e9), (WarmUp.Run(runtime, WarmUp.DefaultThreshold).Warmth, Math.Round(runtime.NowNanoseconds / 1e9) * 1e9));
    }

    [Fact]
    public void A_JIT_that_never_rests_is_reported_in_bounded_time()
    {
        var runtime = new FakeRuntime(1e5, 1e6, WarmUp.DefaultThreshold) { LastTier = int.MaxValue };

        Assert.Equal(Warmth.NeverSettled, WarmUp.Run(runtime, WarmUp.DefaultThreshold).Warmth);
        Assert.InRange(runtime.NowNanoseconds, 10e9, 11e9);
    }

    /// <summary>One method that is promoted twice in the background, and is slower until then.</summary>
    private sealed class FakeRuntime(double nanoseconds, double compileTime, int threshold) : IWarmUpSubject
    {
        private long callsInTier;
        private double? readyAt;

        public bool QueueIsVisible { get; init; } = true;

        public double Slowness { get; init; } = 1.5;

        public int LastTier { get; init; } = 2;

        public int Tier { get; private set; }

        public double NowNanoseconds { get; private set; }

        public long CompiledMethods => Tier;

        public double QuietNanoseconds => QueueIsVisible ? 8e6 : 60e6;

        public double Call(long calls)
        {
            var took = calls * nanoseconds * (Tier < LastTier ? Slowness : 1);
            callsInTier += calls;
            Pass(took);
            readyAt ??= Tier < LastTier && callsInTier >= threshold ? NowNanoseconds + compileTime : null;
            return took;
        }

        public bool WaitIfCompiling() => QueueIsVisible && MayBeStarved();

        public bool MayBeStarved()
        {
            var busy = readyAt is not null;
            Pass(busy ? 1e6 : 0);
            return busy;
        }

        private void Pass(double time)
        {
            NowNanoseconds += time;
            if (NowNanoseconds >= readyAt)
            {
                (Tier, callsInTier, readyAt) = (Tier + 1, 0, null);
            }
        }
    }
}
