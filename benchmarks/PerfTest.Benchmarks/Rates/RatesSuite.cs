using PerfTest.Benchmarks.Peer;

namespace PerfTest.Benchmarks.Rates;

/// <summary>Error rates with default settings, on the whole corpus.</summary>
internal sealed class RatesSuite : ISuite
{
    public const string File = "rates";

    /// <summary>The slow workload costs as much as seven others, so it joins only one round in so many.</summary>
    private const int SlowEvery = 3;

    public static RateTarget[] Targets { get; } =
        [RateTarget.Fails(0, 0) with { Enough = 1000 }, RateTarget.Fails(5, 0.01), RateTarget.Caught(15, 0.95), RateTarget.Caught(20, 0.99)];

    public string Name => File;

    public async Task Run(Bench bench)
    {
        var corpus = await bench.Corpus();
        var workloads = bench.Selection.Workloads;
        await corpus.Record(Sources.Usual, workloads.Select(workload => workload.Name));
        foreach (var (variant, condition, round) in bench.Rounds((0, 29), (5, 3), (15, 2), (20, 3)))
        {
            if (workloads.Where(workload => !workload.IsSlow || round % SlowEvery == 0).Select(workload => workload.Name).ToArray() is [_, ..] names)
            {
                bench.Keep(File, await corpus.Judge(Sources.Usual, names, variant, condition));
            }
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Observation>(File) is not [_, ..] all)
        {
            return;
        }

        page.Heading("Error rates with a 10% limit");
        page.Rates(all,
        [
            .. Targets, RateTarget.Inconclusive(Condition.Quiet, 0.01), RateTarget.Inconclusive(Condition.Loaded, 0.03),
            new("Unchanged code raises an alarm", each => each.Slowdown == 0, each => each.Alarms.Length > 0, 0.02, false), RateTarget.NotJudged,
        ]);
        page.Paragraph($"A slowdown counts as caught only if the check on time fails, whatever the check on bytes says. The slow workload runs in one round of {SlowEvery}.");
        page.Table(["Alarm on unchanged code", "Workloads"], all.Where(each => each.Slowdown == 0).SelectMany(each => each.Alarms, (each, alarm) => (each.Name, alarm))
            .GroupBy(each => each.alarm, each => each.Name).Select(alarm => new[] { alarm.Key, string.Join(", ", alarm.CountBy(name => name).Select(count => $"{count.Key} ({count.Value})")) }));
        page.ByWorkload(all);
        DetectionPlot.Draw(raw.Folder, ("PerfTest", all), ("BenchmarkDotNet, stored result and rank test", raw.Read<Observation>(PeerGateSuite.File)));
        page.Paragraph($"![Detection rate against true slowdown]({DetectionPlot.FileName})");
    }
}
