using PerfTest.Baselines;
using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>
/// Judges time against the stored median, when there is no reference to run. Nothing then shares the machine's moods, and
/// those only ever slow code down: so one good pair passes, and a failure needs every pair over half a minute to be slow.
/// </summary>
internal static class StoredTimeJudge
{
    private const int PairsToImprove = 3;

    /// <summary>A shared host can run all code this much slower for many minutes, with no load to be seen inside it.</summary>
    private const double MachineDrift = 0.2;

    /// <summary>The seconds after each slow pair. Most slow spells are short, so the first looks come quickly.</summary>
    private static readonly int[] Pauses = [0, 1, 2, 4, 4, 4, 4, 4];

    /// <param name="trial">Where the launches and the check go.</param>
    /// <param name="launches">The first pair.</param>
    /// <param name="stored">The baseline's times.</param>
    /// <param name="limit">The allowed slowdown.</param>
    public static void Judge(Trial trial, Launch[] launches, StoredTime stored, Limit limit)
    {
        var allowance = Math.Max(limit.AllowanceFor(stored.MedianNs), launches[0].FloorNanoseconds);
        for (List<double> pairs = []; ; launches = trial.LaunchTwice())
        {
            pairs.Add(launches.Average(launch => launch.Nanoseconds));
            var slower = pairs.Min() > stored.MedianNs + allowance;
            var faster = pairs.Max() < stored.MedianNs - allowance;
            if (pairs.Count >= (slower ? Pauses.Length + 1 : faster ? PairsToImprove : 1))
            {
                var verdict = faster ? Verdict.Improved
                    : !slower ? Verdict.WithinLimit
                    : pairs.Min() > stored.MedianNs * (1 + MachineDrift) ? Verdict.Regressed : Verdict.Inconclusive;
                trial.Checks.Add(trial.AllowingForLoad(
                    new Check(Metric.Time, trial.TimeLabel, verdict, stored.MedianNs, pairs.Min()) { Limit = limit.Text, LimitChange = allowance / stored.MedianNs }));
                return;
            }

            if (slower)
            {
                trial.WatchLoad();
                trial.Sampler.Pause(TimeSpan.FromSeconds(Pauses[pairs.Count - 1]));
            }
        }
    }
}
