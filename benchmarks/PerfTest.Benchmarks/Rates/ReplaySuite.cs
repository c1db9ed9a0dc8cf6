using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Rates;

/// <summary>Draws verdicts anew from the pairs of launches that unchanged code gave, to reach rates too small to count in real runs.</summary>
internal sealed class ReplaySuite : ISuite
{
    private const int Replays = 100_000;

    /// <summary>With fewer pairs, the rule could not reach each of its endings.</summary>
    private const int FewestPairs = SequentialRule.FewestToGiveUp;

    private static readonly RateTarget Target = RateTarget.Fails(0, 0.0003) with { Enough = Replays };

    public string Name => "replay";

    public Task Run(Bench bench)
    {
        var pools = bench.Raw.Read<Observation>(RatesSuite.File)
            .Where(each => each is { Slowdown: 0, Allowed: not null, Against.Length: > 0 }).GroupBy(each => (each.Name, each.Condition))
            .Where(pool => pool.Sum(each => each.Against.Length) >= FewestPairs).ToList();
        var random = new Random(1);
        bench.Raw.Append(Name, pools.Select(pool => Replay([.. pool], (Replays + pools.Count - 1) / pools.Count, random)).ToArray());
        return Task.CompletedTask;
    }

    public void Summarise(RawFiles raw, Page page)
    {
        // Each replay reads all the launches so far, so the last one holds the others.
        if (raw.Read<Pool[]>(Name) is not [.., [_, ..] pools])
        {
            return;
        }

        var failed = new Rate(pools.Sum(pool => pool.Failed), pools.Sum(pool => pool.Replays));
        page.Heading("Recorded launches, replayed");
        page.Table(
            ["Measure", "Target", "Result", "Met", "Inconclusive", "Missed on"],
            [[
                Target.Measure, Target.Text, $"{failed}", Target.Word(failed), $"{new Rate(pools.Sum(pool => pool.Unclear), failed.Of)}",
                RateTables.Misses(Target, pools.Select(pool => ($"{pool.Name}, {pool.Condition}", new Rate(pool.Failed, pool.Replays)))),
            ]]);
        page.Paragraph($"Drawn from {pools.Sum(pool => pool.Pairs)} pairs of launches, in {pools.Length} groups by workload and condition. Draws are independent, so a spell that spans several launches is not reproduced.");
    }

    private static Pool Replay(Observation[] verdicts, int replays, Random random)
    {
        double[] ratios = [.. verdicts.SelectMany(each => each.Current.Zip(each.Against, (current, against) => Math.Log(current / against)))];
        var gate = Gate.ForRegression(1 + Stats.Median(verdicts.Select(each => each.Allowed!.Value)));
        var secondsPerPair = verdicts.Sum(each => each.Seconds) / ratios.Length;
        var decisions = Enumerable.Range(0, replays).Select(_ =>
        {
            // Without replacement: a pair that is drawn twice would look like perfect agreement.
            random.Shuffle(ratios);
            return Enumerable.Range(1, ratios.Length)
                .Select(pairs => SequentialRule.Decide(ratios[..pairs], gate, pairs == ratios.Length ? TimeSpan.MaxValue : TimeSpan.FromSeconds(pairs * secondsPerPair)))
                .FirstOrDefault(decision => decision != Decision.Continue, Decision.Unclear);
        }).ToList();
        return new Pool(verdicts[0].Name, verdicts[0].Condition, ratios.Length, replays, decisions.Count(each => each == Decision.Over), decisions.Count(each => each == Decision.Unclear));
    }

    private sealed record Pool(string Name, Condition Condition, int Pairs, int Replays, int Failed, int Unclear);
}
