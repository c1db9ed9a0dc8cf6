using PerfTest.Baselines;
using PerfTest.Builds;
using PerfTest.Reports;
using PerfTest.Running;
using PerfTest.Sampling;
using PerfTest.Verdicts;
using PerfTest.Workers;

namespace PerfTest.Tests.Fakes;

/// <summary>A test whose baseline says 1000 ns and 100 B, judged on scripted launches.</summary>
internal sealed record Scene
{
    public static TestId Id { get; } = new("Shop.Tests", "net11.0", "Shop.ParserTests", "Parse", "");

    public static BaselineRow Recorded { get; } = new()
    {
        Row = "",
        Reference = new ReferenceIdentity("0123456789abcdef", null),
        Environment = Machine.Current,
        Stages = [Stage("", Takes(1000))],
    };

    public PerfOptions Options { get; init; } = new();

    public BaselineRow? Row { get; init; } = Recorded;

    public Func<int, Launch> Current { get; init; } = _ => Takes(1000);

    /// <summary>The reference or the other method; null if there is no reference.</summary>
    public Func<int, Launch>? Other { get; init; } = _ => Takes(1000);

    public bool IsRecordedBuild { get; init; } = true;

    public string? Revision { get; init; }

    public bool Updating { get; init; }

    /// <summary>The share of the CPU time that others take.</summary>
    public double Load { get; init; }

    /// <summary>The nanoseconds of the fixed loop.</summary>
    public double Pace { get; init; } = 100;

    public (double Calm, double Usual) WideLoop { get; init; } = (100, 100);

    public List<FakeSampler> Samplers { get; } = [];

    public static Launch Takes(double nanoseconds, double bytes = 100, double queries = 0) =>
        new() { Nanoseconds = nanoseconds, Bytes = bytes, FloorNanoseconds = 0.5, Counters = queries > 0 ? new Dictionary<string, double> { ["queries"] = queries } : [] };

    public static BaselineStage Stage(string name, params Launch[] launches) => BaselineStage.Of(name, launches) with { Time = StoredTime.Of("time", launches) };

    public static void Parse()
    {
    }

    public static void ParseSlowly()
    {
    }

    public BaselineStage[] Record() => Run().Record();

    public TestResult Judge()
    {
        var stages = Run();
        return new TestResult(Id, stages.Verdict)
        {
            Stages = stages.Results(),
            Problems = stages.Obstacles,
            Revision = Revision,
            Updating = Updating,
            FilterArguments = "--filter \"FullyQualifiedName=Shop.ParserTests.Parse\"",
        };
    }

    private StageRuns Run()
    {
        var plan = TestPlan.From(Options, typeof(Scene), typeof(Scene).GetMethod(nameof(Parse))!);
        var own = new Target(new Build("", ""), new Job("", "", "", "", "") { Style = plan.Style });
        var reference = Other is null ? new Reference(null, "The clone is shallow. Fetch its history.") : new Reference(own with { IsOtherSide = true }, "3f2a91c \"Speed up the tokenizer\"", IsRecordedBuild);
        var basis = plan.UsesBaseline && (Row is not null || Revision is not null) ? new Basis(Row, new Lazy<Reference>(reference)) : null;
        var stages = new StageRuns(plan, own, basis, Updating, stage =>
        {
            Samplers.Add(new FakeSampler(stage, [""], (target, launch) => [(target.IsOtherSide ? Other! : Current)(launch) with { WideLoopNanoseconds = WideLoop.Usual }]) { ForeignLoad = Load, PaceNanoseconds = Pace, CalmWideLoopNanoseconds = WideLoop.Calm });
            return Samplers[^1];
        });
        stages.Judge();
        return stages;
    }
}
