using PerfTest.Sampling;

namespace PerfTest.Tests.Sampling;

public class InterruptionsTests
{
    private const double TicksPerNanosecond = 1250 / 1e9;

    private readonly Random random = new(1);

    [Theory]
    [InlineData(3e3)]
    [InlineData(12e3)]
    [InlineData(40e3)]
    [InlineData(200e3)]
    [InlineData(2e6)]
    public void Ticks_neither_pass_for_a_tail_nor_hide_one(double nanoseconds)
    {
        var watched = new Interruptions([.. Enumerable.Range(0, 62).Select(_ => Tick())], 50e6);

        Assert.InRange(watched.PercentileOf(Calls(nanoseconds, tail: 1), 99) / nanoseconds, 1, 1.1);
        Assert.InRange(watched.PercentileOf(Calls(nanoseconds, tail: 3), 99) / nanoseconds, 2, 3.3);
    }

    [Theory]
    [InlineData(50, 500.5)]
    [InlineData(90, 900)]
    [InlineData(99, 990)]
    public void Without_ticks_it_is_the_plain_percentile(double percentile, double expected) =>
        Assert.Equal(expected, Interruptions.None.PercentileOf(Enumerable.Range(1, 1000).Select(call => (double)call), percentile));

    private double Tick() => 10e3 + (20e3 * random.NextDouble());

    private IEnumerable<double> Calls(double nanoseconds, double tail) => Enumerable.Range(0, 10_000)
        .Select(call => nanoseconds * (call % 40 == 0 ? tail : 1) * (1 + (0.02 * random.NextDouble())))
        .Select(time => time + Enumerable.Range(0, (int)((time * TicksPerNanosecond) + random.NextDouble())).Sum(_ => Tick()));
}
