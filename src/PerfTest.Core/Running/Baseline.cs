using PerfTest.Baselines;
using PerfTest.Verdicts;

namespace PerfTest.Running;

/// <summary>A test's baseline as this run treats it: what there is to compare with, and whether to write a new one.</summary>
internal sealed class Baseline
{
    private readonly BaselineStore store;
    private readonly TestPlan plan;
    private readonly UpdateMode update;
    private readonly string? damage;

    public Baseline(Suite suite, TestPlan plan, TestId test)
    {
        store = new BaselineStore(suite.Settings.BaselinesDirectory, test);
        (this.plan, update) = (plan, plan.UsesBaseline ? suite.Settings.Update : UpdateMode.Off);
        RelativePath = System.IO.Path.GetRelativePath(suite.Project.Home, store.Path).Replace('\\', '/');
        try
        {
            var row = plan.UsesBaseline && suite.Settings.Against is null ? store.Read() : null;
            Row = update == UpdateMode.All ? null : row;
        }
        catch (BaselineFormatException exception)
        {
            var fix = exception.IsNewer ? "Upgrade PerfTest." : "Restore it from git, or record it again with PERFTEST_UPDATE=1.";
            damage = update != UpdateMode.Off && !exception.IsNewer
                ? exception.Message
                : throw new PerfTestException($"The baseline {RelativePath} cannot be read: {exception.Message}. {fix}");
        }
    }

    /// <summary>Null if there is none, or this run does not compare with it.</summary>
    public BaselineRow? Row { get; }

    public string Path => store.Path;

    public string RelativePath { get; }

    /// <summary>Null if the file is to be left alone.</summary>
    public string? ReasonToWrite(StageRuns stages)
    {
        var verdicts = stages.Checks.Select(check => check.Verdict).ToList();
        return update == UpdateMode.Off || verdicts.Contains(Verdict.OverBudget) ? null
            : update == UpdateMode.All ? "PERFTEST_UPDATE is all"
            : damage is not null ? $"the old file could not be read: {damage}"
            : Row is null ? "it had no baseline"
            : verdicts.Contains(Verdict.Regressed) ? "it got worse"
            : verdicts.Contains(Verdict.Improved) ? "it got better"
            : verdicts.Contains(Verdict.NotCompared) ? "the old baseline could not be compared with"
            : !Row.Stages.Select(stage => stage.Name).Order(StringComparer.Ordinal).SequenceEqual(stages.Names.Order(StringComparer.Ordinal)) ? "its stages changed"
            : plan.MaxRegression is not null && Row.Stages.Any(stage => stage.Time?.Measure != plan.Style.Label) ? "it now measures something else"
            : null;
    }

    public void Write(BaselineRow row) => store.Write(row);
}
