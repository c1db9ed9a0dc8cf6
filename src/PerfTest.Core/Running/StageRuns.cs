using PerfTest.Baselines;
using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Verdicts;

namespace PerfTest.Running;

/// <summary>Puts each stage of a test before the judges that its plan calls for.</summary>
internal sealed class StageRuns(TestPlan plan, Target own, Basis? basis, bool updating, Func<string?, ISampler> createSampler)
{
    private readonly List<Trial> trials = [];
    private readonly List<string> obstacles = [];

    public IEnumerable<string> Names => trials.Select(trial => trial.Name);

    public IEnumerable<Check> Checks => trials.SelectMany(trial => trial.Checks);

    public Verdict Verdict => Checks.Max(check => check.Verdict);

    public IReadOnlyList<string> Obstacles => [.. obstacles.Distinct()];

    public string Output => trials[0].Sampler.Done!.Output;

    public void Judge()
    {
        // The first stage's launches run the whole test, and so reveal the others.
        Judge(stage: null);
        foreach (var stage in trials[0].Sampler.Done!.Stages.Skip(1))
        {
            Judge(stage);
        }

        if (plan is { UsesBaseline: true, MaxRegression: null, MaxAllocationRegression: null } && !Checks.Any(check => check.Metric == Metric.Counter))
        {
            throw new PerfTestException("Both regression limits are off, and the test has no budget and counts nothing, so it could never fail. Turn a limit on, or make it an ordinary test.");
        }
    }

    public BaselineStage[] Record() => [.. trials.Select(trial => plan.MaxRegression is null ? BaselineStage.Of(trial.Name, trial.Current) : Recording.WithTime(trial))];

    public StageResult[] Results() => [.. trials.Select(trial => new StageResult(
        trial.Name,
        trial.Checks,
        trial.Against,
        trial.Current,
        trial.Method ?? $"Measured in {Units.Count(trial.Current.Count, "launch", "launches")}",
        trial.Sampler.Elapsed.TotalSeconds,
        Alarms.Raise([.. trial.Current.Where(launch => launch.Size == trial.Current[^1].Size)], trial.Checks, HadGen2(trial))))];

    private bool? HadGen2(Trial trial) => basis?.Row?.Stages.FirstOrDefault(stage => stage.Name == trial.Name) is { } stored
        ? stored.CollectionsPer1000Calls?.Gen2 > 0 || trial.Against.Exists(launch => launch.Slices.Any(slice => slice.Gen2 > 0))
        : null;

    private void Judge(string? stage)
    {
        var trial = new Trial(createSampler(stage), own);
        trials.Add(trial);
        if (basis is not null)
        {
            var judge = new BaselineJudge(trial, plan, basis, updating);
            judge.Judge();
            obstacles.AddRange(judge.Obstacles);
        }
        else if (plan.UsesBaseline)
        {
            // The body still runs, so that one that throws fails now and not when someone records it.
            _ = updating && plan.MaxRegression is not null ? trial.LaunchTwice() : trial.LaunchOnce();
            trial.Checks.AddRange(plan.MaxRegression is null ? [] : [new Check(Metric.Time, trial.TimeLabel, Verdict.NotJudged, null, trial.Nanoseconds)]);
            trial.Checks.AddRange(Amounts.Of(trial.Current).Against(null, null).Select(check => check with { Verdict = Verdict.NoBaseline }));
        }

        if (plan.RelativeTo is { } other)
        {
            StandaloneJudge.JudgeRatio(trial, own with { Job = own.Job with { Instead = other.Name }, IsOtherSide = true }, plan.MaxRatio);
        }

        if (plan.MaxComplexity != Complexity.Any)
        {
            StandaloneJudge.JudgeGrowth(trial, plan.MaxComplexity);
        }

        if (plan.MaxTime is { } maxTime)
        {
            new TimeBudgetJudge(trial, maxTime).Judge();
        }

        if (plan.MaxAllocated is { } maxAllocated)
        {
            StandaloneJudge.JudgeBytes(trial, maxAllocated);
        }
    }
}
