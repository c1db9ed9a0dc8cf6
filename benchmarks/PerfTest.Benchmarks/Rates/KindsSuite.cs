using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Rates;

/// <summary>Every other kind of test, healthy and with the fault that it exists for. The tests are in <c>benchmarks/Corpus/Kinds</c>.</summary>
internal sealed class KindsSuite : ISuite
{
    private const string Ordinary = "Ordinary", Faultless = "OutgrowsCache";

    /// <summary>Any planted slowdown turns the faults on. This one has a build already.</summary>
    private const int Faulty = 20;

    private const double MostTimes = 3;

    private static readonly RateTarget FalseAlarms = RateTarget.Fails(0, 0) with { Enough = 100 };
    private static readonly RateTarget Caught = RateTarget.Caught(Faulty, 0.95) with { Counts = each => each is { Outcome: Ending.Failed, Verdict: Verdict.Regressed or Verdict.OverBudget } };

    public static string[] Kinds { get; } = [Ordinary, "MaxTime", "MaxAllocated", "RelativeTo", "MaxComplexity", Faultless, "Percentile", "Threads", "ColdStart", "Stages", "Counters"];

    public string Name => "kinds";

    public async Task Run(Bench bench)
    {
        var corpus = await bench.Corpus();
        string[] names = [.. Kinds.Where(bench.Selection.Includes)];
        await corpus.Record(Sources.Usual, names);
        foreach (var (variant, condition, _) in bench.Rounds((0, 10), (Faulty, 2)))
        {
            if (names.Except(variant.Slowdown == 0 ? [] : [Ordinary, Faultless]).ToArray() is [_, ..] chosen)
            {
                bench.Keep(Name, await corpus.Judge(Sources.Usual, chosen, variant, condition));
            }
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Observation>(Name) is not [_, ..] all)
        {
            return;
        }

        var ordinary = Seconds(all.Where(each => each.Name == Ordinary));
        page.Heading("Other kinds of test");
        page.Paragraph($"Targets: false alarms {FalseAlarms.Text}; faults caught {Caught.Text}; at most {MostTimes}x the time of an ordinary verdict. The time of Stages is for both of its stages.");
        page.Table(
            ["Kind", "False alarms", "Met", "Faults caught", "Met", "Inconclusive", RateTarget.NotJudged.Measure, "Time when healthy, quiet", "Met"],
            all.GroupBy(each => each.Name).Select(kind => new[]
            {
                kind.Key, $"{FalseAlarms.In(kind)}", FalseAlarms.Word(FalseAlarms.In(kind)), $"{Caught.In(kind)}", Caught.Word(Caught.In(kind)),
                $"{kind.Count(each => each.IsInconclusive)}", $"{RateTarget.NotJudged.In(kind).Count}",
                $"{Seconds(kind):0.00} s, {Seconds(kind) / ordinary:0.0}x", Seconds(kind) / ordinary is { } times ? Finding.Word(times <= MostTimes) : "not run",
            }));
    }

    private static double? Seconds(IEnumerable<Observation> kind) => kind.Where(each => each is { Slowdown: 0, Condition: Condition.Quiet }).Average(each => (double?)each.Seconds);
}
