using PerfTest.Reports;
using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>Judges time against the reference, launched beside the current build.</summary>
internal static class SideBySideJudge
{
    /// <summary>A hint to accept a gain costs less than a failure, but should not come from two lucky launches.</summary>
    private const int FewestToImprove = 4;

    /// <param name="trial">Where the launches and the check go.</param>
    /// <param name="reference">The accepted build.</param>
    /// <param name="limit">The allowed slowdown.</param>
    /// <param name="updating">
    /// Asks instead whether anything really changed, by half the limit in either direction. With the whole limit, a change
    /// right at it could fail one run and not be accepted by the next.
    /// </param>
    public static void Judge(Trial trial, Target reference, Limit limit, bool updating)
    {
        List<double> ratios = [];
        var precision = limit.Unit == Unit.Fraction ? limit.Value / 4 : Trial.UsualPrecision;
        while (true)
        {
            var (other, own) = trial.LaunchBeside(reference, precision);
            trial.Against.Add(other);
            ratios.Add(Math.Log(own.Nanoseconds / other.Nanoseconds));

            var baseline = Stats.Median(trial.Against.Select(launch => launch.Nanoseconds));
            var allowed = Math.Max(limit.AllowanceFor(baseline), own.FloorNanoseconds) / baseline;
            var gate = Gate.ForRegression(1 + allowed);
            if (Decide(trial, ratios, updating && allowed * baseline > 2 * own.FloorNanoseconds ? gate with { Limit = gate.Limit / 2 } : gate, updating) is { } verdict)
            {
                var change = SequentialRule.EstimateChange(ratios);

                // A limit that is a time must be shown beside the times to which it was applied.
                var shown = limit.Unit == Unit.Fraction ? CalmTime.Of(trial.Against) : baseline;
                trial.Checks.Add(new Check(Metric.Time, trial.TimeLabel, verdict, shown, shown * (1 + change.Estimate))
                {
                    Change = change,
                    Limit = own.FloorNanoseconds > limit.AllowanceFor(baseline) ? $"{Units.Time(own.FloorNanoseconds)}, the least that can be told apart" : limit.Text,
                    LimitChange = allowed,
                });
                return;
            }
        }
    }

    private static Verdict? Decide(Trial trial, List<double> ratios, Gate gate, bool updating)
    {
        var slower = trial.Decide(ratios, gate);
        if (slower != Decision.Under)
        {
            return slower.As(Verdict.Regressed);
        }

        if (updating)
        {
            return trial.Decide(ratios.Select(ratio => -ratio), gate).As(Verdict.Improved);
        }

        var estimate = SequentialRule.Estimate([.. ratios]);
        return estimate.Estimate >= -gate.Limit ? Verdict.WithinLimit
            : ratios.Count < FewestToImprove ? null
            : estimate.Upper < -gate.Limit / 2 ? Verdict.Improved : Verdict.WithinLimit;
    }
}
