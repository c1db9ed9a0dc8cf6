using System.Globalization;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>The verdict in a sentence.</summary>
internal static class Headlines
{
    /// <summary>One for each check that decided the verdict.</summary>
    public static List<string> For(TestResult result)
    {
        var name = result.Test.ShortName;
        var deciding = result.Stages.SelectMany(stage => stage.Checks.Where(check => check.Verdict == result.Verdict).Select(check => (Subject: Subject(stage), Check: check))).ToList();
        return result.Verdict switch
        {
            Verdict.Failed => [$"{name} could not be judged."],
            Verdict.Skipped => [$"{name} was skipped."],
            Verdict.Recorded => [$"{name}: recorded {result.Written} because {result.WrittenBecause}."],
            Verdict.New => [$"{name} is new since {result.Revision}, so there is nothing to compare it with."],
            Verdict.NoBaseline => [$"{(deciding is [var first, ..] ? first.Subject : name)} has no baseline, so nothing was compared."],
            Verdict.NotCompared => [deciding is [{ Check.Metric: Metric.Time } first, ..] ? $"The time of {first.Subject} was not compared." : $"{name} was not compared."],
            Verdict.WithinLimit => [$"{name} is within its {(deciding.Count > 1 ? "limits" : "limit")}{(deciding is [{ Check: { Metric: Metric.Time } time }, ..] && result.Stages.Count == 1 ? $" ({Units.Change((time.Current / time.Against!.Value) - 1)}, limit {time.Limit})" : "")}."],
            _ => [.. deciding.Select(each => Sentence(each.Subject, each.Check, result.Revision ?? "its baseline"))],
        };

        string Subject(StageResult stage) => stage.Name.Length == 0 ? name : $"{name} [{stage.Name}]";
    }

    public static string Exponent(double exponent) => "n^" + exponent.ToString("0.00", CultureInfo.InvariantCulture);

    private static string Sentence(string subject, Check check, string basis)
    {
        var against = check.Against ?? 0;
        var change = (check.Current / against) - 1;
        var measure = check.Label == "time" ? "" : $"{check.Label}, ";
        return check switch
        {
            { Load: { } load } => $"{subject} is inconclusive: it read over its limit of {check.Limit}, but other work took {Units.Percent(load)} of the CPU time that it needs.",
            { Drift: not null, Metric: Metric.TimeBudget } =>
                $"{subject} is inconclusive: it read {Units.Time(check.Current)} ({measure}limit {check.Limit}), but a neighbour on the machine's cores can explain that.",
            { Drift: not null } =>
                $"{subject} is inconclusive: it is {Units.Percent(change)} slower than its stored time ({measure}limit {check.Limit}), but a machine's own speed can change by as much.",
            { Verdict: Verdict.Inconclusive, Metric: Metric.Time, Change: { } interval } =>
                $"{subject} is inconclusive: the launches are too noisy to tell. The smallest slowdown that could have been seen is {Units.Percent(Math.Max(interval.Upper - interval.Lower, check.LimitChange ?? 0))} ({measure}limit {check.Limit}).",
            { Verdict: Verdict.Inconclusive, Metric: Metric.Time } =>
                $"{subject} is inconclusive: the machine was in a slow spell when its time was stored, so a slowdown could hide behind that time. Commit the baseline, to be compared side by side, or record it again.",
            { Verdict: Verdict.Inconclusive, Metric: Metric.Allocated or Metric.Counter } => $"{subject} is inconclusive: \"{check.Label}\" differs too much from launch to launch to tell.",
            { Verdict: Verdict.Inconclusive } => $"{subject} is inconclusive: it is too close to its limit of {check.Limit} to tell on which side it lies.",
            { Metric: Metric.Time, Verdict: Verdict.Improved } => $"{subject} takes {Units.Percent(change)} less time than {basis}.",
            { Metric: Metric.Time } => $"{subject} is {(change >= 2 ? Units.Factor(1 + change) : Units.Percent(change))} slower than {basis} ({measure}limit {check.Limit}).",
            { Metric: Metric.Allocated, Verdict: Verdict.Improved } => $"{subject} allocates {Units.Percent(change)} less than {basis}.",
            { Metric: Metric.Allocated, Against: 0 } => $"{subject} allocates {Units.Bytes(check.Current)} a call, and {basis} allocates nothing.",
            { Metric: Metric.Allocated } => $"{subject} allocates {(change >= 2 ? Units.Factor(1 + change) : Units.Percent(change))} more than {basis} (limit {check.Limit}).",
            { Metric: Metric.Counter } => $"{subject} counts {Units.Number(check.Current)} \"{check.Label}\" a call, and {basis} counts {Units.Number(against)}.",
            { Metric: Metric.TimeBudget } => $"{subject} takes {Units.Time(check.Current)}, which is over its budget ({measure}limit {check.Limit}).",
            { Metric: Metric.AllocationBudget } => $"{subject} allocates {Units.Bytes(check.Current)} a call, which is over its budget (limit {check.Limit}).",
            { Metric: Metric.Ratio } => $"{subject} takes {Units.Factor(1 + change)} the time of {check.Label} (limit {check.Limit}).",
            _ => $"{subject} grows as {Exponent(check.Current)}, which is worse than its limit of {check.Limit}.",
        };
    }
}
