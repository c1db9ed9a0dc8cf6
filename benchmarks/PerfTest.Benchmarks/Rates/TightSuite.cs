namespace PerfTest.Benchmarks.Rates;

/// <summary>Error rates with a 2% limit, on the CPU-bound workloads.</summary>
internal sealed class TightSuite : ISuite
{
    public string Name => "tight";

    public async Task Run(Bench bench)
    {
        var corpus = await bench.Corpus();
        string[] names = [.. bench.Selection.Workloads.Where(workload => workload.IsCpuBound).Select(workload => workload.Name)];
        await corpus.Record(Sources.Tight, names);
        foreach (var (variant, condition, _) in bench.Rounds((0, 50), (4, 5)).Where(_ => names.Length > 0))
        {
            bench.Keep(Name, await corpus.Judge(Sources.Tight, names, variant, condition));
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Observation>(Name) is [_, ..] all)
        {
            page.Heading("A 2% limit on CPU-bound workloads");
            page.Rates(all, RateTarget.Fails(0, 0.005), RateTarget.Caught(4, 0.9), RateTarget.Inconclusive(Condition.Quiet, 0.01), RateTarget.Inconclusive(Condition.Loaded, 0.03), RateTarget.NotJudged);
            page.ByWorkload(all);
        }
    }
}
