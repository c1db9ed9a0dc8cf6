using PerfTest.Sampling;
using PerfTest.Tests.Fakes;
using PerfTest.Verdicts;
using static PerfTest.Tests.Fakes.Scene;

namespace PerfTest.Tests.Verdicts;

public class StandaloneJudgeTests
{
    [Theory]
    [InlineData("2us", "100 B", Verdict.WithinLimit)]
    [InlineData("0.8us", "100 B", Verdict.OverBudget)]
    [InlineData("2us", "0B", Verdict.OverBudget)]
    internal void Budgets_need_no_baseline(string time, string bytes, Verdict verdict) =>
        Assert.Equal(verdict, new Scene { Row = null, Options = new() { MaxTime = time, MaxAllocated = bytes } }.Judge().Verdict);

    [Fact]
    public void An_allocation_budget_passes_in_one_launch() =>
        Assert.Single(new Scene { Row = null, Options = new() { MaxAllocated = "1 KB" } }.Judge().Stages[0].Current);

    [Theory]
    [InlineData(400, Verdict.WithinLimit)]
    [InlineData(600, Verdict.OverBudget)]
    [InlineData(1000, Verdict.OverBudget)]
    internal void A_ratio_is_red_until_the_method_is_fast_enough(double nanoseconds, Verdict verdict) =>
        Assert.Equal(verdict, new Scene { Row = null, Options = new() { RelativeTo = nameof(ParseSlowly), MaxRatio = 0.5 }, Current = _ => Takes(nanoseconds) }.Judge().Verdict);

    [Theory]
    [InlineData(Complexity.Linear, false, 1, 1, 1)]
    [InlineData(Complexity.Linear, false, 1, 1.2, 30)] // Falls out of the caches between the last two sizes.
    [InlineData(Complexity.Linear, false, 1, 3.5, 12)] // And between each.
    [InlineData(Complexity.Linear, true, 1, 10, 100)]
    [InlineData(Complexity.Linearithmic, true, 1, 10, 100)]
    [InlineData(Complexity.Quadratic, false, 1, 10, 100)]
    [InlineData(Complexity.Constant, true, 1, 1, 1)]
    public void Growth_tells_an_algorithm_from_a_cache(Complexity limit, bool exceeds, double small, double medium, double large)
    {
        Launch[] sizes = [.. ((double[])[small, medium, large]).Select((cost, i) => Sized(10_000 * (int)Math.Pow(10, i), cost))];

        Assert.Equal(exceeds, Growth.Excess(sizes, limit) > Growth.ExcessLimit);
    }

    [Fact]
    public void A_quadratic_term_that_shows_only_at_the_top_of_small_sizes_is_caught()
    {
        Launch[] sizes = [.. ((int[])[10, 100, 1000]).Select(n => Sized(n, 20 + n * 0.5))];

        Assert.True(Growth.Excess(sizes, Complexity.Linear) > Growth.ExcessLimit);
        Assert.InRange(Growth.Exponent(sizes), 1.6, 1.8);
    }

    private static Launch Sized(int size, double costPerElement) => new() { Size = size, InputBytes = 32L * size, Nanoseconds = size * costPerElement };
}
