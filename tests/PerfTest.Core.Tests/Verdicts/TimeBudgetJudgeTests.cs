using PerfTest.Reports;
using PerfTest.Tests.Fakes;
using PerfTest.Verdicts;
using static PerfTest.Tests.Fakes.Scene;

namespace PerfTest.Tests.Verdicts;

public class TimeBudgetJudgeTests
{
    private readonly Scene scene = new() { Row = null, Options = new() { MaxTime = "1.5us" } };

    [Theory]
    [InlineData(1800, Verdict.Inconclusive)]
    [InlineData(15_000, Verdict.OverBudget)]
    internal void A_budget_does_not_fail_what_a_busy_machine_explains(double nanoseconds, Verdict verdict) =>
        Assert.Equal(verdict, (scene with { Load = 0.25, Current = _ => Takes(nanoseconds) }).Judge().Verdict);

    [Fact]
    public void A_slow_spell_is_waited_out()
    {
        var result = (scene with { Current = launch => Takes(launch < 16 ? 2000 : 1000) }).Judge();

        Assert.Equal(Verdict.WithinLimit, result.Verdict);
        Assert.Equal(1000, result.Stages[0].Checks[0].Current, precision: 3);
    }

    [Fact]
    public void One_lucky_pair_does_not_pass() =>
        Assert.Equal(Verdict.OverBudget, (scene with { Current = launch => Takes(launch is 10 or 11 ? 1000 : 2000) }).Judge().Verdict);

    [Theory]
    [InlineData(1000, 0)]
    [InlineData(2000, 23)]
    [InlineData(6000, 0)]
    public void Only_a_failure_that_a_spell_could_explain_waits(double nanoseconds, int seconds)
    {
        (scene with { Current = _ => Takes(nanoseconds) }).Judge();

        Assert.Equal(TimeSpan.FromSeconds(seconds), Assert.Single(scene.Samplers).Paused);
    }

    [Theory]
    [InlineData(150, 3000, "is inconclusive: it read 3.00 µs (limit 1.5us), but a neighbour")]
    [InlineData(150, 4000, "over its budget")]
    [InlineData(110, 1700, "over its budget")]
    [InlineData(300, 6000, "over its budget")]
    public void A_neighbour_that_stays_excuses_only_what_it_can_explain(double usualLoop, double nanoseconds, string headline) =>
        Assert.Contains(headline, Assert.Single(Headlines.For((scene with { WideLoop = (100, usualLoop), Current = _ => Takes(nanoseconds) }).Judge())));
}
