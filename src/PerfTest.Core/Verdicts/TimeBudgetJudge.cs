namespace PerfTest.Verdicts;

/// <summary>Judges <c>MaxTime</c>. No other side shares the machine's slow spells, so a failure that one could explain must outlast it.</summary>
internal sealed class TimeBudgetJudge(Trial trial, Limit budget)
{
    /// <summary>The most that a slow spell was seen to slow a body. A time further over its budget fails without waiting.</summary>
    private const double WorstSpell = 3;

    private readonly Disturbance disturbance = new(trial.Sampler);

    public void Judge()
    {
        var check = Sample(skipped: 0);
        while (check.Verdict == Verdict.OverBudget && check.Current < WorstSpell * budget.Value && AwaitPairWithinBudget())
        {
            // That pair was the pick of several and may have been lucky, so only later launches count.
            check = Sample(skipped: trial.Current.Count);
        }

        var crowding = Disturbance.UsualWideLoop(trial.Current) / trial.Sampler.CalmWideLoopNanoseconds;
        trial.Checks.Add(disturbance.Excuse(check, Math.Min(Disturbance.OfNeighbour(crowding), WorstSpell)));
    }

    private Check Sample(int skipped)
    {
        var verdict = trial.Sample(Ratios, Gate.ForBudget(0), () => LaunchPair());
        var change = SequentialRule.EstimateChange(Ratios());
        return new Check(Metric.TimeBudget, trial.TimeLabel, verdict, budget.Value, budget.Value * (1 + change.Estimate)) { Change = change, Limit = budget.Text, LimitChange = 0 };

        IEnumerable<double> Ratios() => trial.Current.Skip(skipped).Select(launch => Math.Log(launch.Nanoseconds / budget.Value));
    }

    private bool AwaitPairWithinBudget()
    {
        while (disturbance.CanWait)
        {
            disturbance.Wait();
            if (LaunchPair())
            {
                return true;
            }
        }

        return false;
    }

    /// <summary>Whether both launches were within the budget.</summary>
    private bool LaunchPair()
    {
        var within = trial.LaunchTwice().All(launch => launch.Nanoseconds <= budget.Value);
        if (!within)
        {
            disturbance.Watch();
        }

        return within;
    }
}
