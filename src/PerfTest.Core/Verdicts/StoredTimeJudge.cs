using PerfTest.Baselines;

namespace PerfTest.Verdicts;

/// <summary>
/// Judges time against the stored median, when there is no reference to run. Nothing then shares the machine's moods, and
/// those only ever slow code down: so one good pair passes, and a failure needs every pair over half a minute to be slow.
/// </summary>
internal static class StoredTimeJudge
{
    private const int PairsToFail = 7;
    private const int PairsToImprove = 3;
    private static readonly TimeSpan Spacing = TimeSpan.FromSeconds(4);

    public static void Judge(Trial trial, StoredTime stored, Limit limit)
    {
        List<double> pairs = [];
        while (true)
        {
            var launches = trial.LaunchTwice();
            pairs.Add(launches.Average(launch => launch.Nanoseconds));
            var allowance = Math.Max(limit.AllowanceFor(stored.MedianNs), launches[0].FloorNanoseconds);
            var slower = pairs.Min() > stored.MedianNs + allowance;
            var faster = pairs.Max() < stored.MedianNs - allowance;
            if (pairs.Count >= (slower ? PairsToFail : faster ? PairsToImprove : 1))
            {
                var verdict = slower ? Verdict.Regressed : faster ? Verdict.Improved : Verdict.WithinLimit;
                trial.Checks.Add(new Check(Metric.Time, trial.TimeLabel, verdict, stored.MedianNs, pairs.Min()) { Limit = limit.Text, LimitChange = allowance / stored.MedianNs });
                return;
            }

            if (slower)
            {
                trial.Sampler.Pause(Spacing);
            }
        }
    }
}
