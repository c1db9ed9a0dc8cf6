using PerfTest.Measuring;
using PerfTest.Reports;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>
/// Has warmed bodies take turns in short slices, in random order, so that whatever the machine does falls on all alike.
/// </summary>
internal sealed class Interleaver
{
    private const double SliceNanoseconds = 1e6;

    /// <summary>Waking other threads takes a while, which must be small beside the slice.</summary>
    private const double ThreadedSliceNanoseconds = 4e6;

    /// <summary>For a body that needs milliseconds to win back the caches and the branch predictor.</summary>
    private const double LongSliceNanoseconds = 8e6;

    /// <summary>After this many rounds it shows whether a body needs long slices.</summary>
    private const int ProbingRounds = 3;

    private const double LeadInShare = 0.25, LongLeadInShare = 0.5;
    private const int FewestRounds = 3;
    private const int UsualRounds = 16;

    /// <summary>A move to another core empties the caches, so short slices stay for several rounds.</summary>
    private const int RoundsOnOneCore = 4;

    /// <summary>Enough for two promotions, with the pauses before them.</summary>
    private const int EmptyRounds = 100;

    /// <summary>What each body gets before the precision is looked at, and at most.</summary>
    private const double UsualNanoseconds = 100e6, MostNanoseconds = 300e6;

    /// <summary>How many calls must lie beyond a percentile, and how many times more are taken if they are quick.</summary>
    private const int TailCalls = 10, TailSurplus = 10;

    private const double MostTailNanoseconds = 120e9;

    /// <summary>From about this much live data, neighbours on other cores can double a body's time.</summary>
    private const long SharedCacheBytes = 8 << 20;

    private readonly ISliceSource[] sides;
    private readonly Lane[] lanes;
    private readonly Style style;
    private readonly Random random;
    private readonly bool singleThreaded;
    private readonly bool feelsTheTurns;
    private readonly int[] cpus;

    public Interleaver(ISliceSource[] sides, Style style, Random random)
    {
        (this.sides, this.style, this.random) = (sides, style, random);
        lanes = [.. sides.SelectMany(side => side.Warmed.Pilots.Select((pilot, body) => new Lane(side, body, random) { NanosecondsPerCall = pilot.NanosecondsPerCall }))];

        // Threads inherit a pin, which would hide a loss of parallelism.
        singleThreaded = !sides.Any(side => side.Warmed.UsesOtherThreads);

        // A side's memory lies nearest to the core on which it warmed up, so each side's core gets an equal share of the rounds.
        cpus = singleThreaded ? [.. sides.Select(side => side.Warmed.Cpu).Distinct()] : [-1];
        random.Shuffle(cpus);

        // A slow call wins the caches back within itself, and threads do not share one core's.
        feelsTheTurns = singleThreaded && lanes.All(lane => lane.NanosecondsPerCall < LongSliceNanoseconds / 2);
    }

    /// <summary>Runs until the ratio of the first and the last body is known to this standard error, or the time is up.</summary>
    public void Run(double precision)
    {
        var tailCalls = style.Percentile > 0 ? TailCalls * 100 / (100 - style.Percentile) : 0;
        var slowest = lanes.Max(lane => lane.NanosecondsPerCall);
        if (tailCalls * slowest > MostTailNanoseconds)
        {
            throw new NotMeasurableException($"Its {style.Label} needs {tailCalls:F0} calls of {Units.Time(slowest)} in every launch, which takes too long. Use a lower percentile or a smaller input.");
        }

        if (cpus[0] < 0)
        {
            WarmTheHarness();
        }

        var order = lanes.ToArray();
        var (usualLength, leadIn) = (singleThreaded ? SliceNanoseconds : ThreadedSliceNanoseconds, LeadInShare);
        var probing = feelsTheTurns && !style.AllSizes;
        var stay = feelsTheTurns && cpus.Length > 1 ? RoundsOnOneCore : 1;
        for (var round = 1; ; round++)
        {
            // A varying count keeps a body that is slow every nth call from falling into step with the slices.
            var length = usualLength * (0.8 + (0.4 * random.NextDouble()));
            random.Shuffle(order);
            foreach (var lane in order)
            {
                lane.Run(length, leadIn, singleThreaded, cpus[(round - 1) / stay % cpus.Length]);
            }

            if (probing && round == ProbingRounds && Array.Exists(lanes, lane => lane.IsDisturbed))
            {
                (usualLength, leadIn, probing, round) = (LongSliceNanoseconds, LongLeadInShare, false, 0);
                Array.ForEach(lanes, lane => lane.Restart());
                WarmTheHarness();
            }

            var spent = lanes.Max(lane => lane.SpentNanoseconds);
            if (round >= FewestRounds
                && round % (stay * cpus.Length) == 0
                && (round >= UsualRounds || spent >= UsualNanoseconds)
                && lanes.All(lane => lane.Calls >= tailCalls * (spent >= UsualNanoseconds ? 1 : TailSurplus))
                && (spent >= MostNanoseconds || Launch.ErrorOfRatio(lanes[0].Slices, lanes[^1].Slices) <= precision))
            {
                break;
            }
        }
    }

    /// <summary>
    /// Scales both sides by one factor to what the last takes alone, so that the ratio rests on the turns. Returns the state
    /// of its core meanwhile, or null if the body does not run alone or that state says too little.
    /// </summary>
    public CoreState? ScaleToAlone(Func<int, CoreReading> probe, double patienceNanoseconds)
    {
        if (!feelsTheTurns || sides.Length == 1 || style.Percentile > 0)
        {
            return null;
        }

        // Waiting for a calm reading would only hide a neighbour if the probe may be on another core, or the body needs the cache that cores share.
        var own = sides[^1].Warmed;
        var trustsProbe = own.Cpu >= 0 && own.LiveBytes < SharedCacheBytes;
        var (factor, core) = new AloneRun(lanes[^1], [.. cpus.OrderBy(cpu => cpu != own.Cpu)], probe).Measure(trustsProbe ? patienceNanoseconds : 0);
        Array.ForEach(lanes, lane => lane.Scale(factor));
        return trustsProbe ? core : null;
    }

    /// <summary>
    /// The code around a slice is promoted like any other. The JIT must be done with it first where waiting for a CPU counts,
    /// or where the body is slow to win the core back.
    /// </summary>
    private void WarmTheHarness()
    {
        for (var round = 0; round < EmptyRounds; round++)
        {
            Array.ForEach(sides, side => side.Request(new RunSlice(0, 0, 0, SingleThreaded: false, Cpu: -1)));
            Array.ForEach(sides, side => side.AwaitSlice());
        }
    }
}
