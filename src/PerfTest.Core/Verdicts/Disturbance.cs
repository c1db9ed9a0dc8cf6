using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>How much of a slow time the machine can explain, for a judge that has no other side to share the machine with.</summary>
internal sealed class Disturbance(ISampler sampler)
{
    /// <summary>Code that needs the caches loses about twice what a fixed loop does.</summary>
    public const double LoopLeverage = 2;

    /// <summary>Over this, the wide loop shows a neighbour on the core, and not just a moving clock.</summary>
    private const double NotableCrowding = 1.2;

    /// <summary>An idle machine's own housekeeping stays below this share of the CPU time.</summary>
    private const double NotableLoad = 0.03;

    /// <summary>Threads that wait for each other lose far more than the share that is taken from them: up to this many times it.</summary>
    private const double LoadLeverage = 10;

    /// <summary>In seconds. Most slow spells are short, so the first looks come quickly.</summary>
    private readonly Queue<int> pauses = new([0, 1, 2, 4, 4, 4, 4, 4]);

    private readonly List<double> loads = [];

    /// <summary>Whether a slow spell might still end, if it were given another <see cref="Wait"/>.</summary>
    public bool CanWait => pauses.Count > 0;

    /// <summary>The factor by which a neighbour on the core may have slowed a body, from the wide loop's usual time over its calm one.</summary>
    public static double OfNeighbour(double crowding) => crowding > NotableCrowding ? Math.Pow(crowding, LoopLeverage) : 1;

    /// <summary>Not from the calm moments that a run alone picks: a host that is often crowded also fills the caches, which slows a body even then.</summary>
    public static double UsualWideLoop(IEnumerable<Launch> launches) => Stats.Median(launches.Select(launch => launch.WideLoopNanoseconds));

    public void Wait() => sampler.Pause(TimeSpan.FromSeconds(pauses.Dequeue()));

    /// <summary>Called after each launch that was too slow.</summary>
    public void Watch() => loads.Add(sampler.Load());

    /// <summary>Makes a failure inconclusive if load or drift can explain it.</summary>
    /// <param name="time">The check as it stands.</param>
    /// <param name="drift">The factor by which the machine may be slower with no load to be seen.</param>
    public Check Excuse(Check time, double drift = 1)
    {
        var (ratio, load) = (time.Current / time.Against, loads.DefaultIfEmpty().Average());
        return time.Verdict is not (Verdict.Regressed or Verdict.OverBudget) ? time
            : load > NotableLoad && ratio < (1 + time.LimitChange) * (1 + (LoadLeverage * load)) ? time with { Verdict = Verdict.Inconclusive, Load = load }
            : ratio < drift ? time with { Verdict = Verdict.Inconclusive, Drift = drift }
            : time;
    }
}
