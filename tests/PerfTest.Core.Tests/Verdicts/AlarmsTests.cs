using PerfTest.Measuring;
using PerfTest.Sampling;
using PerfTest.Verdicts;

namespace PerfTest.Tests.Verdicts;

public class AlarmsTests
{
    private readonly Random random = new(1);

    [Fact]
    public void Healthy_launches_raise_none_even_with_stalls()
    {
        var raised = Enumerable.Range(0, 500).Count(_ => Kinds(() => Timed(_ => random.Next(50) == 0 ? 4000 : 1000)).Length > 0);

        Assert.Equal(0, raised);
    }

    [Fact]
    public void Each_pattern_in_time_raises_its_own()
    {
        Assert.Equal([AlarmKind.GrowingCost], Kinds(() => Timed(slice => 1000 + (25 * slice))));
        Assert.Equal([AlarmKind.SeveralModes], Kinds(() => Timed(slice => slice % 2 == 0 ? 1000 : 3000)));
        Assert.Equal([AlarmKind.HeavyOutliers], Kinds(() => Timed(slice => slice % 12 == 5 ? 30_000 : 1000)));
        Assert.Equal([AlarmKind.HighVariance], Kinds(() => Timed(slice => 200 + (slice * 7 % 24 * 100))));
    }

    [Fact]
    public void Each_finding_of_the_worker_raises_its_own()
    {
        Assert.Equal([AlarmKind.LazySequence], Kinds(() => Timed(_ => 1000) with { SawLazySequence = true }));
        Assert.Equal([AlarmKind.NeverSettled], Kinds(() => Timed(_ => 1000) with { Warmth = Warmth.NeverSettled }));
        Assert.Equal([AlarmKind.GrowingHeap], Kinds(() => Timed(_ => 1000) with { HeapGrowth = 1 << 20 }));
        Assert.Equal([AlarmKind.EmptyBody], Kinds(() => Timed(_ => 1.1)));
    }

    [Fact]
    public void Collections_and_gains_are_alarming_only_against_a_baseline()
    {
        Launch[] launches = [Timed(_ => 1000, gen2: 1)];

        Assert.Equal(AlarmKind.NewGen2, Assert.Single(Alarms.Raise(launches, [], baselineGen2: false)).Kind);
        Assert.Empty(Alarms.Raise(launches, [], baselineGen2: true));
        Assert.Equal(AlarmKind.MissingWork, Assert.Single(Alarms.Raise(launches, [new Check(Metric.Time, "time", Verdict.Improved, 50_000, 1000)], null)).Kind);
    }

    [Fact]
    public void What_only_one_launch_shows_raises_none() =>
        Assert.Empty(Alarms.Raise([Timed(slice => 1000 + (25 * slice)), Timed(_ => 1000)], [], null));

    private static AlarmKind[] Kinds(Func<Launch> launch) => [.. Alarms.Raise([launch(), launch()], [], null).Select(alarm => alarm.Kind)];

    private Launch Timed(Func<int, double> nanoseconds, int gen2 = 0) => Launch.From(
        [.. Enumerable.Range(0, 24).Select(slice => new Slice { Calls = 100, Nanoseconds = 100 * nanoseconds(slice) * (1 + (0.02 * random.NextDouble())), Gen2 = gen2 })],
        new Style()) with
    { EmptyNanoseconds = 1 };
}
