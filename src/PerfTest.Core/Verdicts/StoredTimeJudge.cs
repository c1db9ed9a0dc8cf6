using PerfTest.Baselines;
using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>
/// Judges time against the stored one, when there is no reference to run. Nothing then shares the machine's moods, and
/// those only ever slow code down: so one good pair passes, and a failure needs every pair over half a minute to be slow.
/// </summary>
internal static class StoredTimeJudge
{
    private const int PairsToImprove = 3;

    /// <summary>A shared host can run a body this much slower for many minutes, with neither load nor pace to show it.</summary>
    private const double UnseenDrift = 1.2;

    /// <summary>Below this share of its stored time, the loop shows that the recording fell in a slow spell.</summary>
    private const double QuickerPace = 0.95;

    /// <param name="trial">Where the launches and the check go.</param>
    /// <param name="launches">The first pair.</param>
    /// <param name="stored">The baseline's times.</param>
    /// <param name="limit">The allowed slowdown.</param>
    public static void Judge(Trial trial, Launch[] launches, StoredTime stored, Limit limit)
    {
        // Today's best pair meets a good pair of the recording. Against the median, a body that scatters could hide a slowdown.
        var recorded = (Math.Clamp(stored.MinNs, 0, stored.MedianNs) + stored.MedianNs) / 2;
        var disturbance = new Disturbance(trial.Sampler);
        for (List<double> pairs = []; ; launches = trial.LaunchTwice())
        {
            pairs.Add(launches.Average(launch => launch.Nanoseconds));
            var pace = (trial.Sampler.PaceNanoseconds / stored.PaceNs) ?? 1;
            var baseline = pace < QuickerPace ? pace * recorded : recorded;
            var allowance = Math.Max(limit.AllowanceFor(baseline), launches[0].FloorNanoseconds);
            var slower = pairs.Min() > baseline + allowance;
            var faster = pairs.Max() < baseline - allowance;
            if (slower ? !disturbance.CanWait : !faster || pairs.Count >= PairsToImprove)
            {
                var inflation = Inflation(stored, trial.Sampler.CalmWideLoopNanoseconds / Math.Min(pace, 1));
                var verdict = slower ? Verdict.Regressed
                    : pairs.Min() > (baseline / inflation) + allowance ? Verdict.Inconclusive
                    : faster ? Verdict.Improved
                    : Verdict.WithinLimit;
                var check = new Check(Metric.Time, trial.TimeLabel, verdict, baseline, pairs.Min()) { Limit = limit.Text, LimitChange = allowance / baseline };
                var crowding = (Disturbance.UsualWideLoop(trial.Current) / stored.WideLoopNs) ?? 1;
                var drift = (1 + (allowance / baseline)) * Math.Pow(Math.Max(crowding, Math.Max(pace, 1 / pace)), Disturbance.LoopLeverage);
                trial.Checks.Add(disturbance.Excuse(check, Math.Max(drift, UnseenDrift)));
                return;
            }

            if (slower)
            {
                disturbance.Watch();
                disturbance.Wait();
            }
        }
    }

    /// <summary>The factor by which a neighbour may have raised the stored time. A slowdown could hide behind that.</summary>
    private static double Inflation(StoredTime stored, double calmToday) =>
        Disturbance.OfNeighbour((stored.UsualWideLoopNs / Math.Min(stored.WideLoopNs ?? calmToday, calmToday)) ?? 1);
}
