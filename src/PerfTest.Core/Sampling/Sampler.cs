using PerfTest.Builds;
using PerfTest.Measuring;
using PerfTest.Platforms;
using PerfTest.Reports;
using PerfTest.Verdicts;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>Launches real workers, and adapts later launches to what earlier ones showed.</summary>
internal sealed class Sampler(string? stage, Build host, TimeSpan? timeout, CancellationToken cancellation) : ISampler
{
    /// <summary>A single call must span this many steps of the timer for a percentile to resolve 10%.</summary>
    private const int FewestTimerSteps = 20;

    /// <summary>A host that is always this starved must still get its launches.</summary>
    private const int MostInterruptions = 3;

    /// <summary>How long a launch waits for a calm core. Beside another side its time is only shown; otherwise it is judged or recorded.</summary>
    private const double ShownPatienceNanoseconds = 100e6, JudgedPatienceNanoseconds = 600e6;

    private readonly List<double> paces = [];
    private int threshold = WarmUp.DefaultThreshold;
    private int interruptions;
    private bool oneAtATime;
    private bool usesOtherThreads;

    public TimeProvider Clock { get; init; } = TimeProvider.System;

    public Action<TimeSpan> Sleep { get; init; } = Thread.Sleep;

    public string? Stage { get; private set; } = stage;

    public TimeSpan Elapsed { get; private set; }

    public double PaceNanoseconds => Stats.Median(paces);

    public double CalmWideLoopNanoseconds { get; private set; } = double.MaxValue;

    public Done? Done { get; private set; }

    /// <summary>Saves the launch that would find out that the body is slow.</summary>
    public void Expect(double nanosecondsPerCall) => threshold = WarmUp.ThresholdFor(nanosecondsPerCall);

    public Launch[][] Launch(double precision, params Target[] targets)
    {
        while (true)
        {
            var began = Clock.GetTimestamp();
            using var heartbeat = new Heartbeat(Clock);
            Launch[][]? launches = null;
            try
            {
                launches = TryLaunch(targets, precision);
            }
            catch (WorkerException exception) when (targets.Length > 1 && !oneAtATime && exception.Message.Contains(nameof(IOException), StringComparison.Ordinal))
            {
                // Two copies of the body may have opened the same file, which an ordinary test never meets.
                oneAtATime = true;
            }
            catch (WorkerException) when (heartbeat.Stop() && interruptions < MostInterruptions)
            {
                // Connections drop and the body's own timeouts expire while a machine sleeps. A real fault will come again.
            }

            if (heartbeat.Stop() && ++interruptions <= MostInterruptions)
            {
                continue;
            }

            Elapsed += Clock.GetElapsedTime(began);
            if (launches is not null)
            {
                return launches;
            }
        }
    }

    public double Load() => usesOtherThreads ? ForeignLoad.Against(Environment.ProcessorCount) : Platform.Current.SeesQueueing ? 0 : ForeignLoad.Against(1);

    public void Pause(TimeSpan time) => Sleep(time);

    /// <summary>Null if the launch showed that it must be made differently.</summary>
    private Launch[][]? TryLaunch(Target[] targets, double precision)
    {
        var style = targets[^1].Job.Style;
        var sides = new Side[targets.Length];

        // Neither side is always the first to start, or always in the same slot.
        var order = Enumerable.Range(0, targets.Length).ToArray();
        Random.Shared.Shuffle(order);
        try
        {
            foreach (var group in order.Chunk(oneAtATime ? 1 : order.Length))
            {
                foreach (var i in group)
                {
                    var job = targets[i].Job with { Stage = Stage, Slot = Array.IndexOf(order, i) + 1, CallCountThreshold = threshold };
                    sides[i] = new Side(targets[i] with { Job = job }, host, timeout, cancellation);
                }

                Array.ForEach(group, i => sides[i].AwaitStart());
                Array.ForEach(group, i => sides[i].AwaitFirstCall());
                if (!style.ColdStart)
                {
                    Array.ForEach(group, i => sides[i].AwaitWarmUp());
                }
            }

            Stage = sides[^1].FirstCall.Stage;
            if (sides[0].FirstCall.Stage != Stage || (!style.ColdStart && LowerThreshold(sides)))
            {
                Finish(sides);
                return null;
            }

            var interleaver = style.ColdStart ? null : new Interleaver([.. sides], style, Random.Shared);
            usesOtherThreads = !style.ColdStart && sides[^1].Warmed.UsesOtherThreads;
            interleaver?.Run(precision);

            // Before the run alone, which ends in a calm moment if it can.
            paces.Add(MachinePace.Nanoseconds());
            var wideLoop = sides.Select(side => style.ColdStart ? -1 : side.Warmed.Cpu).Distinct().Max(cpu => Probe(cpu).WideLoopNanoseconds);
            var alone = interleaver?.ScaleToAlone(Probe, targets[0].IsOtherSide ? ShownPatienceNanoseconds : JudgedPatienceNanoseconds);
            var ticks = style.Percentile > 0 ? Interruptions.Watch() : Interruptions.None;
            Finish(sides);
            var launches = Array.ConvertAll(sides, side => Array.ConvertAll(side.Launches(ticks), launch => launch with { WideLoopNanoseconds = wideLoop, Alone = alone }));
            Done = sides[^1].Done;
            return style.Percentile > 0 && launches[^1][0] is var own && own.Nanoseconds < FewestTimerSteps * own.FloorNanoseconds
                ? throw new NotMeasurableException($"Its {style.Label} is {Units.Time(own.Nanoseconds)}, and this machine's timer needs calls of {Units.Time(FewestTimerSteps * own.FloorNanoseconds)} or more to time them one by one. Do more work in a call, or remove Percentile to judge the mean.")
                : launches;
        }
        finally
        {
            Array.ForEach(sides, side => side?.Dispose());
        }
    }

    private CoreReading Probe(int cpu)
    {
        var reading = CoreProbe.Read(cpu);
        CalmWideLoopNanoseconds = Math.Min(CalmWideLoopNanoseconds, reading.WideLoopNanoseconds);
        return reading;
    }

    private bool LowerThreshold(Side[] sides)
    {
        var before = threshold;
        foreach (var pilot in sides.SelectMany(side => side.Warmed.Pilots).Where(pilot => pilot.Warmth == Warmth.TooSlowToTier))
        {
            threshold = Math.Min(threshold, WarmUp.ThresholdFor(pilot.NanosecondsPerCall));
        }

        return threshold < before;
    }

    private void Finish(Side[] sides)
    {
        foreach (var group in sides.Chunk(oneAtATime ? 1 : sides.Length))
        {
            Array.ForEach(group, side => side.Finish());
            Array.ForEach(group, side => side.AwaitDone());
        }
    }
}
