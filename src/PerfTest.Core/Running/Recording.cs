using PerfTest.Baselines;
using PerfTest.Sampling;
using PerfTest.Verdicts;

namespace PerfTest.Running;

/// <summary>Takes the time to store for a stage. A slowdown could hide behind one from a slow spell, so it prefers launches that had a calm core.</summary>
internal static class Recording
{
    private const int Launches = 6;

    /// <summary>More of the CPU time than the test runner takes for itself.</summary>
    private const double DisturbingLoad = 0.1;

    /// <summary>How long to go on if no launch had a calm core. Most spells end sooner.</summary>
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(15);

    public static BaselineStage WithTime(Trial trial)
    {
        while (trial.Current.Count < SequentialRule.FewestToPass
            || (trial.Current.Count < Launches && !trial.IsOutOfTime)
            || (trial.Current.Count(MayBeCalm) < SequentialRule.FewestToPass && trial.Sampler.Elapsed < Patience))
        {
            trial.LaunchTwice();
        }

        var timed = trial.Current.FindAll(MayBeCalm) is { Count: >= SequentialRule.FewestToPass } calm ? calm : trial.Current;
        if (trial.Checks[0] is { Metric: Metric.Time, Against: null } shown)
        {
            trial.Checks[0] = shown with { Current = Stats.Median(timed.Select(launch => launch.Nanoseconds)) };
        }

        return BaselineStage.Of(trial.Name, trial.Current) with
        {
            Time = StoredTime.Of(trial.TimeLabel, timed) with
            {
                PaceNs = BaselineStage.Rounded(trial.Sampler.PaceNanoseconds),
                WideLoopNs = BaselineStage.Rounded(trial.Sampler.CalmWideLoopNanoseconds),
                UsualWideLoopNs = BaselineStage.Rounded(Stats.Median(timed.Select(launch => launch.Alone?.WideLoopNanoseconds ?? launch.WideLoopNanoseconds))),
                Disturbed = trial.Sampler.Load() > DisturbingLoad ? true : null,
            },
        };
    }

    private static bool MayBeCalm(Launch launch) => launch.Alone is not { MissedCalm: true };
}
