using PerfTest.Tests.Fakes;
using PerfTest.Verdicts;
using Xunit.Abstractions;

namespace PerfTest.Tests.Verdicts;

/// <summary>The error rates of the whole procedure, with all its looks, at a 10% limit.</summary>
public class SequentialRuleTests(ITestOutputHelper output)
{
    private static readonly Gate TenPercent = Gate.ForRegression(1.1);

    /// <summary>One launch in twenty lands 20% off.</summary>
    private static readonly Noise Usual = new(0.015, OffShare: 0.05);

    [Fact]
    public void Unchanged_code_never_fails_and_passes_early()
    {
        var rates = Simulate(Usual, slowdown: 0, trials: 30_000);

        Assert.Equal(0, rates.Failed);
        Assert.InRange(rates.Unclear, 0, 0.001);
        Assert.InRange(rates.Pairs, 2, 3.2);
    }

    [Theory]
    [InlineData(0.05, 0, 0.002)]
    [InlineData(0.15, 0.98, 1)]
    [InlineData(0.20, 0.99, 1)]
    [InlineData(0.25, 0.995, 1)]
    public void A_slowdown_fails_according_to_its_size(double slowdown, double least, double most) =>
        Assert.InRange(Simulate(Usual, slowdown, trials: 5_000).Failed, least, most);

    [Theory]
    [InlineData(0.10, 0, 0)]
    [InlineData(0.01, 0.3, 0.2)]
    public void Even_wild_launches_hardly_ever_fail_unchanged_code(double sigma, double offShare, double offBy) =>
        Assert.InRange(Simulate(new Noise(sigma, offShare, offBy), slowdown: 0, trials: 30_000).Failed, 0, 0.0003);

    /// <summary>Most of these trials take all 40 looks, which is slow.</summary>
    [Theory, Trait("Run", "Thorough")]
    [InlineData(0.30, 0, 0)]
    [InlineData(0.01, 0.5, 0.75)]
    public void The_wildest_launches_hardly_ever_fail_unchanged_code(double sigma, double offShare, double offBy) => Even_wild_launches_hardly_ever_fail_unchanged_code(sigma, offShare, offBy);

    [Fact]
    public void Noise_that_hides_the_limit_seldom_passes_a_slowdown()
    {
        var rates = Simulate(new Noise(0.3), slowdown: 0.2, trials: 1_000);

        Assert.InRange(rates.Unclear, 0.4, 1);
        Assert.InRange(1 - rates.Unclear - rates.Failed, 0, 0.25);
    }

    /// <summary>Launches of a memory-bound body scatter this much on a shared host.</summary>
    [Fact]
    public void Rough_launches_seldom_pass_a_small_slowdown_by_chance()
    {
        var rates = Simulate(new Noise(0.045), slowdown: 0.15, trials: 5_000);

        Assert.InRange(1 - rates.Unclear - rates.Failed, 0, 0.02);
    }

    [Fact]
    public void Code_just_under_its_limit_passes_once_there_are_enough_samples_to_fail()
    {
        Assert.Equal(Decision.Continue, SequentialRule.Decide([0.09, 0.09], TenPercent));
        Assert.Equal(Decision.Under, SequentialRule.Decide([.. Enumerable.Repeat(0.09, SequentialRule.FewestToFail)], TenPercent));
    }

    /// <summary>The budget buys 14 pairs of a threaded body under load, and no more than the fewest of a slow one.</summary>
    [Theory]
    [InlineData(0.075, 2.2, 0, 0, 0.0003)]
    [InlineData(0.075, 2.2, 0.20, 0.97, 1)]
    [InlineData(0.03, 9, 0.15, 0.97, 1)]
    public void Slow_rough_launches_get_more_time_before_they_are_given_up(double sigma, double secondsPerPair, double slowdown, double leastFailed, double mostFailed)
    {
        var rates = Simulate(new Noise(sigma), slowdown, trials: 10_000, secondsPerPair);

        Assert.InRange(rates.Failed, leastFailed, mostFailed);
        Assert.InRange(rates.Unclear, 0, 0.01);
    }

    [Theory]
    [InlineData(0.09, 14, 45, Decision.Continue)]
    [InlineData(0.09, 13, 61, Decision.Continue)]
    [InlineData(0.09, 14, 61, Decision.Under)]
    [InlineData(0.11, 14, 45, Decision.Continue)]
    [InlineData(0.11, 14, 61, Decision.Unclear)]
    internal void Rough_launches_around_the_limit_end_only_after_a_minute_and_14_pairs(double center, int pairs, double seconds, Decision decision) =>
        Assert.Equal(decision, SequentialRule.Decide([.. Enumerable.Range(0, pairs).Select(pair => center + (0.03 * (pair - ((pairs - 1) / 2.0))))], TenPercent, TimeSpan.FromSeconds(seconds)));

    [Fact]
    public void One_pair_decides_nothing()
    {
        Assert.Equal(Decision.Continue, SequentialRule.Decide([0], TenPercent, TimeSpan.MaxValue));
        Assert.Equal(Decision.Continue, SequentialRule.Decide([5], TenPercent, TimeSpan.MaxValue));
    }

    [Fact]
    public void Rough_pairs_that_happen_to_agree_do_not_pass()
    {
        Assert.Equal(Decision.Under, SequentialRule.Decide([0.05, 0.04], TenPercent, leastScatter: 0.01));
        Assert.Equal(Decision.Continue, SequentialRule.Decide([0.05, 0.04], TenPercent, leastScatter: 0.06));
    }

    [Fact]
    public void Identical_samples_are_decided()
    {
        Assert.Equal(Decision.Under, SequentialRule.Decide([0, 0], TenPercent));
        Assert.Equal(Decision.Over, SequentialRule.Decide([.. Enumerable.Repeat(0.3, SequentialRule.FewestToFail)], TenPercent));
    }

    [Fact]
    public void The_private_statistics_give_known_values_and_stay_private()
    {
        Assert.Equal(3.5, Stats.Center([1, 2, 3, 4, 5, 100]));

        // Student's t for 4 degrees of freedom at 97.5% is 2.776, and the standard error here is the root of a half.
        Assert.Equal(3 + (2.776 * Math.Sqrt(0.5)), Stats.MeanBounds([1, 2, 3, 4, 5], 0.025).Upper, precision: 2);
        Assert.DoesNotContain(System.Runtime.Loader.AssemblyLoadContext.Default.Assemblies, assembly => assembly.GetName().Name is "Perfolizer" or "Pragmastat");
    }

    private (double Failed, double Unclear, double Pairs) Simulate(Noise noise, double slowdown, int trials, double secondsPerPair = 0)
    {
        var random = new Random(1);
        var (failed, unclear, pairs) = (0.0, 0.0, 0.0);
        for (var trial = 0; trial < trials; trial++)
        {
            List<double> ratios = [];
            Decision decision;
            do
            {
                ratios.Add(Math.Log(1 + slowdown) + noise.Launch(random) - noise.Launch(random));
                decision = SequentialRule.Decide([.. ratios], TenPercent, TimeSpan.FromSeconds(ratios.Count * secondsPerPair));
            }
            while (decision == Decision.Continue);
            (failed, unclear, pairs) = (failed + (decision == Decision.Over ? 1 : 0), unclear + (decision == Decision.Unclear ? 1 : 0), pairs + ratios.Count);
        }

        output.WriteLine($"{noise}, +{slowdown:P0}: failed {failed / trials:P3}, unclear {unclear / trials:P2}, {pairs / trials:F2} pairs");
        return (failed / trials, unclear / trials, pairs / trials);
    }
}
