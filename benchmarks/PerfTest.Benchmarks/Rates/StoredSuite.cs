namespace PerfTest.Benchmarks.Rates;

/// <summary>Error rates when there is no reference to run: the cache is empty and the repository has no commit.</summary>
internal sealed class StoredSuite : ISuite
{
    private const int Slowdown = 30;

    public string Name => "stored";

    public async Task Run(Bench bench)
    {
        var corpus = await bench.Corpus();
        string[] names = [.. bench.Selection.Workloads.Select(workload => workload.Name)];
        await corpus.Record(Sources.Usual, names);
        foreach (var (variant, condition, _) in bench.Rounds((0, 6), (Slowdown, 2)).Where(_ => names.Length > 0))
        {
            var command = await corpus.Judge(Sources.Usual, names, variant, condition, $"PERFTEST_CACHE={corpus.Repository.Beside("empty-cache")}");
            Assert.All(command.Observations, observation => Assert.Empty(observation.Against));
            bench.Keep(Name, command);
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Observation>(Name) is [_, ..] all)
        {
            page.Heading("Stored times only, on the same machine");
            page.Rates(all, RateTarget.Fails(0, 0.005), RateTarget.Caught(Slowdown, 0.9), RateTarget.Inconclusive(Condition.Quiet, 0.01), RateTarget.Inconclusive(Condition.Loaded, 0.03), RateTarget.NotJudged);
        }
    }
}
