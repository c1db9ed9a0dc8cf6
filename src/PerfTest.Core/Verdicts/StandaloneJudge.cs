using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Workers;

namespace PerfTest.Verdicts;

/// <summary>Judges the limits that need no baseline: bytes, ratios and growth.</summary>
internal static class StandaloneJudge
{
    /// <summary>One launch under the budget passes. One over it is checked by two more.</summary>
    public static void JudgeBytes(Trial trial, Limit budget)
    {
        const int LaunchesToFail = 3;
        trial.EnsureLaunched();
        if (Amounts.Of(trial.Current).Bytes > budget.Value && trial.Current.Count < LaunchesToFail)
        {
            trial.LaunchTwice();
        }

        var bytes = Amounts.Of(trial.Current).Bytes;
        trial.Checks.Add(new Check(Metric.AllocationBudget, "allocated", bytes > budget.Value ? Verdict.OverBudget : Verdict.WithinLimit, budget.Value, bytes) { Limit = budget.Text });
    }

    public static void JudgeRatio(Trial trial, Target other, double maxRatio)
    {
        List<(Launch Other, Launch Own)> pairs = [];
        Verdict verdict;
        try
        {
            verdict = trial.Sample(Ratios, Gate.ForBudget(Math.Log(maxRatio)), () => pairs.Add(trial.LaunchBeside(other)));
        }
        catch (WorkerException exception) when (exception.IsOtherSide && exception.Stopped.Reason != StopReason.Skipped)
        {
            throw new PerfTestException($"{other.Job.Instead}, which RelativeTo names, could not be measured: {exception.Stopped.Text}", exception.StackTrace);
        }

        var against = CalmTime.Of(pairs.Select(pair => pair.Other));
        var change = SequentialRule.EstimateChange(Ratios());
        trial.Checks.Add(new Check(Metric.Ratio, other.Job.Instead, verdict, against, against * (1 + change.Estimate)) { Change = change, Limit = Units.Factor(maxRatio), LimitChange = maxRatio - 1 });
        if (trial.Against.Count == 0)
        {
            trial.Against.AddRange(pairs.Select(pair => pair.Other));
            trial.Method = $"Measured side by side with {other.Job.Instead}: {Units.Count(pairs.Count, "pair", "pairs")} of launches";
        }

        IEnumerable<double> Ratios() => pairs.Select(pair => Math.Log(pair.Own.Nanoseconds / pair.Other.Nanoseconds));
    }

    public static void JudgeGrowth(Trial trial, Complexity limit)
    {
        List<Launch[]> launches = [];
        var verdict = trial.Sample(() => launches.Select(sizes => Growth.Excess(sizes, limit)), Growth.Gate, () => launches.Add(trial.LaunchOnce()));
        var exponent = SequentialRule.Estimate([.. launches.Select(Growth.Exponent)]);
        trial.Checks.Add(new Check(Metric.Growth, "growth", verdict, null, exponent.Estimate) { Change = exponent, Limit = limit.ToString() });
        trial.Checks.AddRange(trial.Current.GroupBy(launch => launch.Size).Select(size =>
            new Check(Metric.Time, FormattableString.Invariant($"n={size.Key}"), Verdict.NotJudged, null, Stats.Median(size.Select(launch => launch.Nanoseconds)))));
        trial.Method = $"Measured all sizes in turns: {Units.Count(launches.Count, "launch", "launches")}";
    }
}
