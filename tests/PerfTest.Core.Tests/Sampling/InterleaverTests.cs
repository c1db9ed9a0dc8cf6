using PerfTest.Measuring;
using PerfTest.Sampling;
using PerfTest.Workers;

namespace PerfTest.Tests.Sampling;

public class InterleaverTests
{
    private readonly List<(FakeSide Side, RunSlice Request)> turns = [];

    [Fact]
    public void A_slow_spell_of_the_machine_falls_on_both_sides_alike()
    {
        FakeSide[] sides = [new(turns, () => turns.Count > 11 ? 2000 : 1000), new(turns, () => turns.Count > 11 ? 2000 : 1000)];

        Interleave(sides, precision: 0);

        Assert.All(sides, side => Assert.InRange(side.Nanoseconds, 1500, 2000));
        Assert.InRange(sides[1].Nanoseconds / sides[0].Nanoseconds, 0.9, 1.1);
    }

    [Fact]
    public void Each_round_has_both_sides_and_neither_always_leads()
    {
        FakeSide[] sides = [new(turns, () => 1000 + (turns.Count % 7)), new(turns, () => 1000)];

        Interleave(sides, precision: 0);

        var rounds = turns.Take(2 * sides[0].Slices[0].Count).Chunk(2).ToList();
        Assert.All(rounds, round => Assert.NotSame(round[0].Side, round[1].Side));
        Assert.InRange(rounds.Average(round => round[0].Side == sides[0] ? 1 : 0), 0.25, 0.75);
    }

    [Theory]
    [InlineData(1e3)]
    [InlineData(60e6)]
    public void Neither_side_gains_from_the_core_that_is_nearest_to_its_memory(double nanoseconds)
    {
        FakeSide[] sides = [Near(cpu: 0), Near(cpu: 1)];

        Interleave(sides, precision: 1);

        Assert.InRange(sides[1].Nanoseconds / sides[0].Nanoseconds, 0.85, 1.15);

        FakeSide Near(int cpu) => new(turns, () => nanoseconds * (turns[^1].Request.Cpu == cpu ? 1 : 1.4), cpu: cpu, pilot: 1.2 * nanoseconds);
    }

    [Fact]
    public void What_the_sides_cost_each_other_is_left_out_of_both_times_and_their_ratio_stands()
    {
        FakeSide[] sides = [new(turns, () => 1000 * Crowding()), new(turns, () => 1100 * Crowding())];

        Interleave(sides, precision: 0.01);

        Assert.Equal([1000, 1100], sides.Select(side => Math.Round(side.Nanoseconds)));

        double Crowding() => turns.Count > 3 && turns.TakeLast(3).DistinctBy(turn => turn.Side).Count() == 1 ? 1 : 1.08;
    }

    [Fact]
    public void The_cold_start_of_each_slice_is_mostly_left_out_of_the_time()
    {
        FakeSide[] sides = [new(turns, PerCall), new(turns, PerCall)];

        Interleave(sides, precision: 1);

        Assert.InRange(sides[1].Nanoseconds, 1000, 1060);

        double PerCall() => 1000 + (100_000.0 / turns[^1].Request.Calls);
    }

    [Fact]
    public void Collections_count_at_what_they_cost_alone()
    {
        var slices = 0;
        FakeSide[] sides = [new(turns, () => 1000), new(turns, () => ++slices % 2 == 0 ? 1000 : slices <= 16 ? 1400 : 1100)];

        Interleave(sides, precision: 1);

        Assert.InRange(sides[1].Nanoseconds, 1010, 1090);
    }

    [Fact]
    public void A_rare_slow_call_in_the_turns_still_counts_if_none_falls_after_them()
    {
        var slices = 0;
        FakeSide[] sides = [new(turns, () => 1000), new(turns, () => ++slices == 16 ? 17_000 : 1000)];

        Interleave(sides, precision: 1);

        Assert.InRange(sides[1].Nanoseconds, 1700, 2300);
    }

    [Fact]
    public void A_rare_quick_slice_that_falls_after_the_turns_does_not_shrink_the_time()
    {
        FakeSide[] sides = [new(turns, () => 1000), new(turns, () => turns.Count == 38 ? 10 : 1000)];

        Interleave(sides, precision: 0.01);

        Assert.InRange(turns.Count, 39, 45);
        Assert.Equal([1000, 1000], sides.Select(side => Math.Round(side.Nanoseconds)));
    }

    [Fact]
    public void The_run_alone_outwaits_a_neighbour_and_the_ratio_stands()
    {
        FakeSide[] sides = [new(turns, () => 1000 * Crowding(), pilot: 2000), new(turns, () => 1100 * Crowding(), pilot: 2200)];

        Assert.Equal(new CoreState(100), Interleave(sides, precision: 1, _ => Crowding()));
        Assert.Equal([1000, 1100], sides.Select(side => Math.Round(side.Nanoseconds)));

        double Crowding() => turns.Count < 70 || turns.Count % 4 == 0 ? 2 : 1;
    }

    [Fact]
    public void The_run_alone_moves_to_a_core_that_has_no_neighbour()
    {
        FakeSide[] sides = [new(turns, PerCall, cpu: 0, pilot: 2000), new(turns, PerCall, cpu: 1, pilot: 2000)];

        Assert.Equal(new CoreState(100), Interleave(sides, precision: 1, cpu => cpu + 1));
        Assert.InRange(sides[1].Nanoseconds, 900, 1100);

        double PerCall() => 1000 * (turns[^1].Request.Cpu + 1);
    }

    [Fact]
    public void A_neighbour_that_stays_is_given_up_on_and_reported()
    {
        FakeSide[] sides = [new(turns, () => 2000, pilot: 2000), new(turns, () => 2000, pilot: 2000)];

        Assert.Equal(new CoreState(200, MissedCalm: true), Interleave(sides, precision: 1, _ => 2));
        Assert.Equal(2000, sides[1].Nanoseconds);
        Assert.InRange(turns.Count, 120, 150);
    }

    [Theory]
    [InlineData(-1, 0)]
    [InlineData(3, 12 << 20)]
    public void No_calm_is_awaited_or_claimed_without_a_pin_or_for_a_large_heap(int cpu, long liveBytes)
    {
        FakeSide[] sides = [new(turns, () => 1000, cpu: cpu), new(turns, () => 1000, cpu: cpu, liveBytes: liveBytes)];

        Assert.Null(Interleave(sides, precision: 1, _ => 2));
        Assert.InRange(turns.Count(turn => turn.Request.Calls > 0), 33, 45);
    }

    [Theory]
    [InlineData(32, 1000)]
    [InlineData(int.MaxValue, 1400)]
    public void Short_delays_in_the_turns_count_only_if_they_come_again_alone(int lastDelayedTurn, double nanoseconds)
    {
        var calls = new long[2];
        FakeSide[] sides = [new(turns, () => PerCall(0)), new(turns, () => PerCall(1))];

        Interleave(sides, precision: 1);

        Assert.InRange(sides[1].Nanoseconds, 0.9 * nanoseconds, 1.1 * nanoseconds);

        // Two milliseconds, on every 5,000th call.
        double PerCall(int side)
        {
            var (before, made) = (calls[side], turns[^1].Request.Calls);
            calls[side] += made;
            return 1000 + (turns.Count <= lastDelayedTurn ? 2e6 * ((calls[side] / 5000) - (before / 5000)) / made : 0);
        }
    }

    [Theory]
    [InlineData(false, 3)]
    [InlineData(true, -1)]
    public void Sides_share_a_core_only_if_neither_uses_other_threads(bool threaded, int cpu)
    {
        FakeSide[] sides = [new(turns, () => 1000), new(turns, () => 1000, threaded)];

        Interleave(sides, precision: 0.01);

        Assert.Equal([(cpu, !threaded)], turns.Select(turn => (turn.Request.Cpu, turn.Request.SingleThreaded)).Distinct());
        Assert.All(sides.SelectMany(side => side.Slices[0]), slice => Assert.NotEqual(0, slice.Calls));
    }

    /// <summary>The wide loop takes 100 on a calm core.</summary>
    private static CoreState? Interleave(FakeSide[] sides, double precision, Func<int, double>? crowding = null)
    {
        var interleaver = new Interleaver(sides, new Style(), new Random(1));
        interleaver.Run(precision);
        crowding ??= _ => 1;
        return interleaver.ScaleToAlone(cpu => new CoreReading(100 * crowding(cpu), crowding(cpu)), patienceNanoseconds: 300e6);
    }

    private sealed class FakeSide(List<(FakeSide Side, RunSlice Request)> turns, Func<double> nanosecondsPerCall, bool threaded = false, int cpu = 3, double pilot = 1000, long liveBytes = 0) : ISliceSource
    {
        private long calls;

        public Warmed Warmed { get; } = new([new Pilot(0, 0, pilot, 0.5, Warmth.Settled)], threaded, cpu, false, 1, liveBytes);

        public List<Slice>[] Slices { get; } = [[]];

        public double Nanoseconds => Launch.From(Slices[0], new Style()).Nanoseconds;

        public void Request(RunSlice slice)
        {
            turns.Add((this, slice));
            calls = slice.Calls;
        }

        public Slice AwaitSlice()
        {
            var nanoseconds = calls * nanosecondsPerCall();
            return new() { Calls = calls, Nanoseconds = nanoseconds, WallNanoseconds = nanoseconds };
        }
    }
}
