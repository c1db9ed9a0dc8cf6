using PerfTest.Baselines;
using PerfTest.Reports;
using PerfTest.Running;
using PerfTest.Sampling;
using PerfTest.Workers;

namespace PerfTest.Verdicts;

/// <summary>What a test is compared with.</summary>
/// <param name="Row">The baseline; null when comparing with a revision.</param>
/// <param name="Reference">The build to run beside the test's own. Lazy, since bytes alone seldom need it.</param>
internal sealed record Basis(BaselineRow? Row, Lazy<Reference> Reference);

/// <param name="Target">Null if there is none.</param>
/// <param name="Description">What it is; or else why there is none, and the fix.</param>
/// <param name="IsRecordedBuild">Whether it is surely the code from which the baseline's numbers came.</param>
/// <param name="LacksTest">Whether there is none because the test did not exist yet.</param>
internal sealed record Reference(Target? Target, string Description, bool IsRecordedBuild = false, bool LacksTest = false);

/// <summary>Holds one stage against its baseline, by the best means there is: the reference, else the stored numbers.</summary>
internal sealed class BaselineJudge(Trial trial, TestPlan plan, Basis basis, bool updating)
{
    /// <summary>How many launches a change in amounts needs. Those of a thread pool differ between launches.</summary>
    private const int SteadyLaunches = 3, UnsteadyLaunches = 8;

    private Reference? broken;

    /// <summary>Why something could not be compared, with the fix.</summary>
    public List<string> Obstacles { get; } = [];

    private Reference Reference => broken ?? basis.Reference.Value;

    private BaselineStage? Stored => basis.Row?.Stages.FirstOrDefault(stage => stage.Name == trial.Name);

    private Verdict Uncompared => basis.Row is null ? Reference.LacksTest ? Verdict.New : Verdict.NotCompared : Stored is null ? Verdict.NoBaseline : Verdict.NotCompared;

    public void Judge()
    {
        if (plan.MaxRegression is { } limit)
        {
            JudgeTime(limit);
        }
        else if (basis.Row is null)
        {
            LaunchPair();
        }

        JudgeAmounts();
        if (trial.Against.Count > 0)
        {
            trial.Method = $"Measured side by side with {Reference.Description}: {Units.Count(trial.Against.Count, "pair", "pairs")} of launches";
        }
    }

    private void JudgeTime(Limit limit)
    {
        if (WithReference(reference => SideBySideJudge.Judge(trial, reference, limit, updating)))
        {
            return;
        }

        // Only a launch can tell which stage this is.
        var launches = trial.LaunchTwice();
        var differences = basis.Row is null ? [] : Machine.Current.ObstaclesFrom(basis.Row.Environment);
        Obstacles.Add(Reference.Description);
        if (differences.Count == 0 && Stored?.Time is { Disturbed: not true } stored && stored.Measure == trial.TimeLabel)
        {
            StoredTimeJudge.Judge(trial, launches, stored, limit);
            trial.Method = $"Compared with stored times, which is less exact than side by side: {Units.Count(trial.Current.Count, "launch", "launches")}";
            return;
        }

        if (Stored is not null)
        {
            Obstacles.Add(differences.Count > 0 ? $"The stored times are from another machine ({string.Join("; ", differences)})."
                : Stored.Time is { Disturbed: true } ? "The stored times were taken while other work slowed them down."
                : $"The baseline has no stored {trial.TimeLabel}.");
        }

        trial.Checks.Add(new Check(Metric.Time, trial.TimeLabel, Uncompared, null, trial.Nanoseconds));
    }

    private void JudgeAmounts()
    {
        trial.EnsureLaunched();
        var limit = updating ? plan.MaxAllocationRegression?.Halved() : plan.MaxAllocationRegression;
        List<Check> checks;
        while (true)
        {
            checks = Amounts.Of(trial.Current).Against(Baseline(), limit);
            var moved = checks.Exists(check => check.Verdict == Verdict.Regressed || (updating && check.Verdict == Verdict.Improved));
            if (!moved || trial.Current.Count >= (Amounts.AreSteady(trial.Current) && Amounts.AreSteady(trial.Against) ? SteadyLaunches : UnsteadyLaunches))
            {
                break;
            }

            LaunchPair();
        }

        if (Baseline() is null && !trial.Checks.Exists(check => check.Verdict == Uncompared))
        {
            Obstacles.AddRange(basis.Row is null ? [Reference.Description] : []);
            checks[0] = checks[0] with { Verdict = Uncompared };
        }

        trial.Checks.AddRange(checks.Select(Confirm));
    }

    /// <summary>A change in an amount stands only if every launch shows it, against every launch of the reference.</summary>
    private Check Confirm(Check check)
    {
        var (current, against) = (trial.Current.Select(Amount).ToList(), UsesReference ? trial.Against.Select(Amount).ToList() : [check.Against ?? 0]);
        return check.Verdict switch
        {
            Verdict.Regressed when current.Min() <= against.Max() => check with { Verdict = Verdict.Inconclusive },
            Verdict.Improved when current.Max() >= against.Min() => check with { Verdict = Verdict.WithinLimit },
            _ => check,
        };

        double Amount(Launch launch) => check.Metric == Metric.Allocated ? Math.Round(launch.Bytes) : launch.Counters.GetValueOrDefault(check.Label);
    }

    /// <summary>
    /// The file's amounts stand, unless the reference knows better: another runtime or core count moves the bytes of
    /// unchanged code, whereas a reference found through git may already hold a change made after the recording.
    /// </summary>
    private bool UsesReference => trial.Against.Count > 0 && (Stored is null || Reference.IsRecordedBuild || basis.Row!.Environment != Machine.Current || trial.TimeLabel != (Stored.Time?.Measure ?? trial.TimeLabel));

    private Amounts? Baseline() => UsesReference ? Amounts.Of(trial.Against)
        : Stored is { } stored ? new Amounts(stored.AllocatedBytes, stored.Counters ?? new Dictionary<string, double>())
        : null;

    private void LaunchPair()
    {
        if (!WithReference(reference => trial.Against.Add(trial.LaunchBeside(reference).Other)))
        {
            trial.LaunchOnce();
        }
    }

    /// <summary>False if there is no reference, or it turns out not to run this test.</summary>
    private bool WithReference(Action<Target> measure)
    {
        if (Reference.Target is not { } target)
        {
            return false;
        }

        try
        {
            measure(target);
            return true;
        }
        catch (WorkerException exception) when (exception.IsOtherSide)
        {
            var fix = basis.Row is null ? "" : " Accept the current code with PERFTEST_UPDATE=all.";
            broken = new Reference(null, $"The reference, {Reference.Description}, cannot run this test: {exception.Stopped.Text.TrimEnd().TrimEnd('.')}.{fix}", LacksTest: exception.Stopped.Reason == StopReason.Missing);
            trial.Against.Clear();
            return false;
        }
    }
}
