namespace PerfTest.Benchmarks.Rates;

/// <summary>The same small sample of verdicts through each test framework.</summary>
internal sealed class FrameworksSuite : ISuite
{
    private static readonly string[] Sample = ["Sort", "Json", "Relay"];

    public string Name => "frameworks";

    public async Task Run(Bench bench)
    {
        string[] names = [.. bench.Selection.Workloads.Select(workload => workload.Name).Intersect(Sample)];
        foreach (var framework in new[] { Framework.Xunit, Framework.XunitV3, Framework.NUnit, Framework.MSTest }.Where(_ => names.Length > 0))
        {
            var corpus = await bench.Corpus(framework);
            await corpus.Record(Sources.Usual, names);
            foreach (var (variant, condition, _) in bench.Rounds((0, 4), (5, 1), (15, 1), (20, 1)))
            {
                bench.Keep(Name, await corpus.Judge(Sources.Usual, names, variant, condition));
            }
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Observation>(Name) is not [_, ..] all)
        {
            return;
        }

        RateTarget[] targets = [.. RatesSuite.Targets, RateTarget.NotJudged];
        page.Heading("Through each framework");
        page.Table(
            ["Package", .. targets.Select(target => target.Measure), "Inconclusive", "A pass, quiet", "A pass, loaded", "Missed on"],
            all.GroupBy(each => each.Framework).Select(group => (string[])
            [
                group.Key, .. targets.Select(target => $"{target.In(group)}"), $"{Rate.Among(group, each => each.IsInconclusive)}",
                .. Enum.GetValues<Condition>().Select(condition => RateTables.MeanSeconds(group.Where(each => each is { Slowdown: 0, Outcome: Ending.Passed } && each.Condition == condition))),
                string.Join(", ", group.GroupBy(each => each.Name).Where(workload => targets.Any(target => target.IsMissedBy(target.In(workload)))).Select(workload => workload.Key)),
            ]));
    }
}
