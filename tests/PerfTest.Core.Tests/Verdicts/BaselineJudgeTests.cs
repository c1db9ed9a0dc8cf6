using PerfTest.Baselines;
using PerfTest.Reports;
using PerfTest.Running;
using PerfTest.Sampling;
using PerfTest.Tests.Fakes;
using PerfTest.Verdicts;
using PerfTest.Workers;
using static PerfTest.Tests.Fakes.Scene;

namespace PerfTest.Tests.Verdicts;

public class BaselineJudgeTests
{
    private static readonly BaselineRow FromElsewhere = Recorded with { Environment = Machine.Current with { Cpu = "Other CPU" } };

    [Theory]
    [InlineData(1000, nameof(Verdict.WithinLimit), 2)]
    [InlineData(1060, nameof(Verdict.WithinLimit), 2)]
    [InlineData(1080, nameof(Verdict.WithinLimit), 7)]
    [InlineData(1250, nameof(Verdict.Regressed), 7)]
    [InlineData(700, nameof(Verdict.Improved), 4)]
    public void Time_is_judged_beside_the_reference(double nanoseconds, string verdict, int pairs)
    {
        var result = new Scene { Current = _ => Takes(nanoseconds) }.Judge();

        Assert.Equal((verdict, pairs), (result.Verdict.ToString(), result.Stages[0].Against.Count));
    }

    [Fact]
    public void A_slower_machine_fails_nothing() =>
        Assert.Equal(Verdict.WithinLimit, new Scene { Current = _ => Takes(3000), Other = _ => Takes(3000) }.Judge().Verdict);

    [Theory]
    [InlineData("10%", 1, new double[] { 1000, 1040 }, 1020)]
    [InlineData("10%", 1, new double[] { 1600, 1000 }, 1000)]
    [InlineData("10%", 2, new double[] { 1000, 500, 1000, 1800, 1000, 1700, 1900 }, 1000)]
    [InlineData("500ns", 1, new double[] { 1600, 1000 }, 1300)]
    public void The_times_shown_leave_out_a_slow_spell_unless_the_limit_is_a_time(string limit, double ratio, double[] launches, double shown)
    {
        var scene = new Scene { Options = new() { MaxRegression = limit }, Current = launch => Takes(ratio * launches[launch]), Other = launch => Takes(launches[launch]) };

        var time = scene.Judge().Stages[0].Checks[0];

        Assert.Equal(shown, time.Against!.Value, precision: 6);
        Assert.Equal(ratio * shown, time.Current, precision: 6);
    }

    [Theory]
    [InlineData(0.01, 0.3, Outcome.Passed)]
    [InlineData(1, 1.4, Outcome.Passed)]
    [InlineData(0.01, 50, Outcome.Failed)]
    internal void Nanosecond_bodies_have_a_floor(double before, double after, Outcome outcome) =>
        Assert.Equal(outcome, new Scene { Current = _ => Takes(after), Other = _ => Takes(before) }.Judge().Outcome);

    [Theory]
    [InlineData(1400, Outcome.Passed)]
    [InlineData(1600, Outcome.Failed)]
    internal void A_limit_may_be_a_time(double nanoseconds, Outcome outcome) =>
        Assert.Equal(outcome, new Scene { Options = new() { MaxRegression = "500ns" }, Current = _ => Takes(nanoseconds) }.Judge().Outcome);

    [Theory]
    [InlineData(100, 110, Outcome.Passed)]
    [InlineData(100, 111, Outcome.Failed)]
    [InlineData(0, 1, Outcome.Failed)]
    [InlineData(0, 0, Outcome.Passed)]
    internal void Bytes_are_judged_apart_from_time(double before, double after, Outcome outcome) =>
        Assert.Equal(outcome, new Scene { Current = _ => Takes(1000, after), Other = _ => Takes(1000, before) }.Judge().Outcome);

    [Fact]
    public void Bytes_that_another_runtime_adds_to_both_sides_fail_nothing()
    {
        var scene = new Scene { Row = Recorded with { Environment = Machine.Current with { Runtime = "10.0.0" } }, IsRecordedBuild = false, Current = _ => Takes(1000, 200), Other = _ => Takes(1000, 200) };

        Assert.Equal(Verdict.WithinLimit, scene.Judge().Verdict);
        Assert.Equal(Verdict.WithinLimit, (scene with { Options = new() { MaxRegression = "off" } }).Judge().Verdict);
    }

    [Fact]
    public void Bytes_added_between_recording_and_committing_are_caught_by_the_file() =>
        Assert.Equal(Verdict.Regressed, new Scene { IsRecordedBuild = false, Current = _ => Takes(1000, 200), Other = _ => Takes(1000, 200) }.Judge().Verdict);

    [Fact]
    public void Bytes_that_differ_from_launch_to_launch_do_not_fail_unchanged_code()
    {
        var random = new Random(1);
        var verdicts = Enumerable.Range(0, 300).Select(_ => new Scene { Current = _ => Takes(1000, random.Next(70, 130)), Other = _ => Takes(1000, random.Next(70, 130)) }.Judge().Verdict);

        Assert.DoesNotContain(Verdict.Regressed, verdicts);
    }

    [Theory]
    [InlineData(0, nameof(Verdict.WithinLimit), 1)]
    [InlineData(1, nameof(Verdict.Regressed), 3)]
    public void With_time_off_a_pass_takes_one_launch_and_a_new_counter_fails(double queries, string verdict, int launches)
    {
        var result = new Scene { Options = new() { MaxRegression = "off" }, Current = _ => Takes(9000, queries: queries) }.Judge();

        Assert.Equal((verdict, launches), (result.Verdict.ToString(), result.Stages[0].Current.Count));
    }

    [Fact]
    public void A_test_that_judges_nothing_is_an_error() =>
        Assert.Contains("could never fail", Assert.Throws<PerfTestException>(new Scene { Options = new() { MaxRegression = "off", MaxAllocationRegression = "off" } }.Judge).Message);

    [Fact]
    public void Without_a_reference_stored_times_fail_only_after_launches_spread_over_time()
    {
        var slow = new Scene { Other = null, Current = _ => Takes(1300) };
        var disturbed = new Scene { Other = null, Current = launch => Takes(launch < 10 ? 2000 : 1020) };

        Assert.Equal(Verdict.Regressed, slow.Judge().Verdict);
        Assert.InRange(slow.Samplers[0].Paused.TotalSeconds, 20, 30);
        Assert.Equal(Verdict.WithinLimit, disturbed.Judge().Verdict);
    }

    [Fact]
    public void Without_a_reference_on_other_hardware_time_is_not_compared_but_bytes_are()
    {
        var scene = new Scene { Other = null, Row = FromElsewhere };
        var result = scene.Judge();

        Assert.Equal((Verdict.NotCompared, Outcome.Skipped, Outcome.Failed), (result.Verdict, result.Outcome, (result with { IsCi = true }).Outcome));
        Assert.Contains(result.Problems, problem => problem.Contains("Fetch its history"));
        Assert.Contains(result.Problems, problem => problem.Contains("CPU Other CPU"));
        Assert.Equal(Verdict.Regressed, (scene with { Current = _ => Takes(1000, 200) }).Judge().Verdict);
    }

    [Theory]
    [InlineData(0, 1150, Verdict.Inconclusive)]
    [InlineData(0.01, 1300, Verdict.Regressed)]
    [InlineData(0.25, 2000, Verdict.Inconclusive)]
    [InlineData(0.25, 10_000, Verdict.Regressed)]
    internal void Stored_times_do_not_fail_what_a_slower_or_busy_machine_explains(double load, double nanoseconds, Verdict verdict) =>
        Assert.Equal(verdict, new Scene { Other = null, Load = load, Current = _ => Takes(nanoseconds) }.Judge().Verdict);

    [Theory]
    [InlineData(100, 1300, Verdict.Regressed)]
    [InlineData(120, 1400, Verdict.Inconclusive)]
    [InlineData(120, 1700, Verdict.Regressed)]
    [InlineData(75, 750, Verdict.WithinLimit)]
    [InlineData(75, 1000, Verdict.Inconclusive)] // Either a third slower, or a body that waits.
    [InlineData(75, 1600, Verdict.Regressed)]
    internal void A_machine_that_changed_its_pace_neither_fails_unchanged_code_nor_passes_a_slowdown(double pace, double nanoseconds, Verdict verdict)
    {
        var row = Recorded with { Stages = new Scene { Row = null, Updating = true, Pace = 100 }.Record() };

        Assert.Equal(verdict, new Scene { Other = null, Row = row, Pace = pace, Current = _ => Takes(nanoseconds) }.Judge().Verdict);
    }

    [Theory]
    [InlineData(150, 2200, Verdict.Inconclusive)]
    [InlineData(150, 3000, Verdict.Regressed)]
    [InlineData(100, 1300, Verdict.Regressed)]
    internal void A_neighbour_on_the_core_fails_nothing_even_if_it_came_and_went_during_the_recording(double wideLoop, double nanoseconds, Verdict verdict)
    {
        var row = Recorded with { Stages = new Scene { Row = null, Updating = true, WideLoop = (100, 150) }.Record() };

        Assert.Equal(verdict, new Scene { Other = null, Row = row, WideLoop = (100, wideLoop), Current = _ => Takes(nanoseconds) }.Judge().Verdict);
    }

    [Fact]
    public void Calm_moments_on_a_crowded_host_do_not_make_a_slow_time_a_failure()
    {
        var row = Recorded with { Stages = new Scene { Row = null, Updating = true }.Record() };
        var scene = new Scene { Other = null, Row = row, WideLoop = (100, 150), Current = _ => Takes(1500) with { Alone = new(100) } };

        Assert.Equal(Verdict.Inconclusive, scene.Judge().Verdict);
    }

    [Theory]
    [InlineData(100, 110, 1000, Verdict.WithinLimit)]
    [InlineData(100, 150, 1000, Verdict.Inconclusive)]
    [InlineData(150, 150, 1000, Verdict.Inconclusive)] // Only today's calm shows it.
    [InlineData(150, 150, 400, Verdict.Improved)]
    internal void A_slowdown_cannot_hide_behind_a_recording_that_a_neighbour_slowed(double calm, double usual, double nanoseconds, Verdict verdict)
    {
        var row = Recorded with { Stages = new Scene { Row = null, Updating = true, WideLoop = (calm, usual) }.Record() };
        var result = new Scene { Other = null, Row = row, Current = _ => Takes(nanoseconds) }.Judge();

        Assert.Equal(verdict, result.Verdict);
        Assert.Equal(verdict == Verdict.Inconclusive, Headlines.For(result)[0].Contains("slow spell"));
    }

    [Fact]
    public void A_slowdown_cannot_hide_in_the_scatter_of_a_recording()
    {
        var scattered = Recorded with { Stages = [Stage("", Takes(1000), Takes(1000), Takes(1200), Takes(1200), Takes(1400))] };

        Assert.Equal(Verdict.Regressed, new Scene { Other = null, Row = scattered, Current = _ => Takes(1350) }.Judge().Verdict);
        Assert.Equal(Verdict.WithinLimit, new Scene { Other = null, Row = scattered, Current = _ => Takes(1200) }.Judge().Verdict);
    }

    [Theory]
    [InlineData(0.02, Verdict.WithinLimit)]
    [InlineData(0.4, Verdict.NotCompared)]
    internal void Times_recorded_on_a_busy_machine_are_not_compared(double load, Verdict verdict)
    {
        var row = Recorded with { Stages = new Scene { Row = null, Updating = true, Load = load }.Record() };

        Assert.Equal(verdict, new Scene { Other = null, Row = row }.Judge().Verdict);
        Assert.Equal(Verdict.WithinLimit, new Scene { Row = row }.Judge().Verdict);
    }

    [Fact]
    public void Times_that_an_earlier_method_measured_are_not_compared()
    {
        var result = new Scene { Other = null, Row = Recorded with { Environment = Machine.Current with { Method = 0 } }, Current = _ => Takes(2000) }.Judge();

        Assert.Equal(Verdict.NotCompared, result.Verdict);
        Assert.Contains("measuring method 0", result.Problems[^1]);
    }

    [Fact]
    public void Stored_times_of_another_kind_are_not_compared() =>
        Assert.Equal(Verdict.NotCompared, new Scene { Other = null, Options = new() { Threads = 2 } }.Judge().Verdict);

    [Fact]
    public void A_reference_that_throws_does_not_fail_the_test_nor_pass_it()
    {
        var result = new Scene { Row = FromElsewhere, Other = _ => Stop(StopReason.Failed) }.Judge();

        Assert.Equal(Verdict.NotCompared, result.Verdict);
        Assert.Contains("cannot run this test: it broke.", result.Problems[0]);
    }

    [Theory]
    [InlineData("10%")]
    [InlineData("off")]
    public void A_test_that_the_revision_lacks_is_new(string limit) =>
        Assert.Equal(Verdict.New, new Scene { Options = new() { MaxRegression = limit }, Row = null, Revision = "main", Other = _ => Stop(StopReason.Missing) }.Judge().Verdict);

    [Theory]
    [InlineData("10%")]
    [InlineData("off")]
    public void A_stage_that_neither_the_file_nor_the_reference_has_has_no_baseline(string limit)
    {
        var row = Recorded with { Stages = [Recorded.Stages[0] with { Name = "old" }] };

        Assert.Equal(Verdict.NoBaseline, new Scene { Options = new() { MaxRegression = limit }, Row = row, Other = _ => Stop(StopReason.Missing) }.Judge().Verdict);
    }

    [Theory]
    [InlineData(1020, nameof(Verdict.WithinLimit))]
    [InlineData(1080, nameof(Verdict.Regressed))]
    [InlineData(920, nameof(Verdict.Improved))]
    public void An_update_notices_half_the_limit_in_either_direction(double nanoseconds, string verdict) =>
        Assert.Equal(verdict, new Scene { Updating = true, Current = _ => Takes(nanoseconds) }.Judge().Verdict.ToString());

    private static Launch Stop(StopReason reason) => throw new WorkerException(new Stopped(reason, "it broke")) { IsOtherSide = true };
}
