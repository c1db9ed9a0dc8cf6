using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>The launches of one stage and the checks made on them. Each kind of judge adds to it.</summary>
internal sealed class Trial(ISampler sampler, Target own)
{
    /// <summary>Asked of a single pair where no limit suggests a precision.</summary>
    public const double UsualPrecision = 0.025;

    private readonly List<double> pairVariances = [];

    public ISampler Sampler => sampler;

    public string Name => sampler.Stage!;

    public string TimeLabel => own.Job.Style.Label;

    /// <summary>Every launch of the test's own side.</summary>
    public List<Launch> Current { get; } = [];

    /// <summary>The launches of the reference, or else of the other method.</summary>
    public List<Launch> Against { get; } = [];

    public List<Check> Checks { get; } = [];

    /// <summary>What the launches were compared with and how many there were, as a sentence without its end.</summary>
    public string? Method { get; set; }

    public double Nanoseconds => Stats.Median(Current.Select(launch => launch.Nanoseconds));

    public bool IsOutOfTime => sampler.Elapsed > SequentialRule.Budget;

    public Decision Decide(IEnumerable<double> samples, Gate gate) => SequentialRule.Decide([.. samples], gate, sampler.Elapsed, Math.Sqrt(pairVariances.DefaultIfEmpty().Average()));

    /// <summary>Launches until the samples are within a limit that needs no baseline, over it, or inconclusive.</summary>
    public Verdict Sample(Func<IEnumerable<double>> samples, Gate gate, Action launch)
    {
        while (true)
        {
            if (Decide(samples(), gate).As(Verdict.OverBudget) is { } verdict)
            {
                return verdict;
            }

            launch();
        }
    }

    public (Launch Other, Launch Own) LaunchBeside(Target other, double precision = UsualPrecision)
    {
        var launches = sampler.Launch(precision, other, own);
        Current.Add(launches[1][0]);

        // Slices say how exact a mean is, and nothing about a percentile.
        pairVariances.Add(own.Job.Style.Percentile > 0 ? 0 : Math.Pow(Launch.ErrorOfRatio(launches[0][0].Slices, launches[1][0].Slices), 2));
        return (launches[0][0], launches[1][0]);
    }

    /// <summary>Two launches of the test's own side, so that a time is always taken under the conditions of a pair.</summary>
    public Launch[] LaunchTwice()
    {
        Launch[] launches = [.. sampler.Launch(UsualPrecision, own, own).Select(bodies => bodies[0])];
        Current.AddRange(launches);
        return launches;
    }

    /// <summary>One launch, with a result for each of its bodies.</summary>
    public Launch[] LaunchOnce()
    {
        var bodies = sampler.Launch(UsualPrecision, own)[0];
        Current.AddRange(bodies);
        return bodies;
    }

    public void EnsureLaunched()
    {
        if (Current.Count == 0)
        {
            LaunchOnce();
        }
    }
}
