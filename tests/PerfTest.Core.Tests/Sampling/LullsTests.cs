using PerfTest.Sampling;

namespace PerfTest.Tests.Sampling;

public class LullsTests
{
    private const double Round = 10e6;

    [Fact]
    public void A_round_is_kept_only_between_two_calm_looks()
    {
        var looks = new Queue<double>([0, 0, 0.5, 0.5, 0, 0, 0]);
        var lulls = new Lulls(looks.Dequeue);

        Assert.Equal([false, true, false, false, false, true, true], Enumerable.Range(0, looks.Count).Select(_ => lulls.KeepsRound(Round)));
        Assert.Equal(0, lulls.Load);
    }

    [Fact]
    public void Bursts_that_are_short_enough_to_slip_between_looks_still_count_as_load()
    {
        var random = new Random(1);
        var lulls = new Lulls(() => random.Next(5) == 0 ? 0.5 : 0);

        Assert.InRange(Enumerable.Range(0, 300).Count(_ => lulls.KeepsRound(Round)), 150, 230);
        Assert.InRange(lulls.Load, 0.06, 0.14);
    }

    [Theory]
    [InlineData(Round, 201)]
    [InlineData(3e9, 2)]
    public void A_machine_that_is_always_busy_is_measured_as_it_is(double nanoseconds, int dropped)
    {
        var lulls = new Lulls(() => 0.5);

        Assert.Equal(dropped, Enumerable.Range(0, 300).Count(_ => !lulls.KeepsRound(nanoseconds)));
        Assert.Equal(0.5, lulls.Load);
    }
}
