using PerfTest.Measuring;
using PerfTest.Verdicts;

namespace PerfTest.Sampling;

/// <summary>
/// Runs one side by itself after the turns, to learn what its body takes with a core to itself. A neighbour on the core comes
/// and goes within milliseconds, so a slice counts if the probes before and after it saw none. The body's own speed has no say in that.
/// </summary>
/// <param name="lane">The body.</param>
/// <param name="cpus">The one or two cores to choose from, its own first.</param>
/// <param name="probe">Looks at a core.</param>
internal sealed class AloneRun(Lane lane, int[] cpus, Func<int, CoreReading> probe)
{
    /// <summary>It takes this long to win back the caches and the branch predictor, and as much again is measured. A nursery takes several collections.</summary>
    private const double SettlingNanoseconds = 10e6, CollectingNanoseconds = 20e6;

    /// <summary>Even alone, a slice starts cold, since the host has run meanwhile. That adds about 3% to one of a millisecond.</summary>
    private const double SliceNanoseconds = 3e6, LeadInNanoseconds = 0.25e6;

    /// <summary>A slice with a young collection stays within this factor of one without.</summary>
    private const double SteadyFactor = 1.5;

    /// <summary>A delay of up to this may be a neighbour's doing. If it is the body's, it comes again in a run alone of ten times its length, or else costs little.</summary>
    private const double SpikeNanoseconds = 3e6, AfterSpikesNanoseconds = 10 * SpikeNanoseconds;

    private readonly List<Probed> settled = [];

    private List<Probed> Calm => settled.FindAll(each => each.Worst.IsCalm);

    /// <summary>How much of its time in turns the body takes alone, and the state of the core beside the slices that say so.</summary>
    /// <param name="patienceNanoseconds">How long to go on for calm slices.</param>
    public (double Factor, CoreState Core) Measure(double patienceNanoseconds)
    {
        var fastest = lane.Slices.Min(Lane.PerCall);
        Run(lane.Slices.Exists(slice => Lane.PerCall(slice) > SteadyFactor * fastest) ? AfterSpikesNanoseconds : 0, patienceNanoseconds);
        var foundCalm = Lasts(Calm, SettlingNanoseconds);
        var counted = foundCalm ? Calm : settled;
        var slices = counted.ConvertAll(each => each.Slice);

        // Only ordinary slices have a say, so that a rare call, quick or very slow, cannot shrink the time by where it falls.
        var factor = MeanNear(Stats.Median(slices.Select(Lane.PerCall)), slices) / MeanNear(fastest, lane.Slices);
        var core = new CoreState(Stats.Median(counted.Select(each => each.Worst.WideLoopNanoseconds)), MissedCalm: !foundCalm);
        return (factor is > 0 and < 1 ? factor : 1, core);
    }

    private static double MeanNear(double anchor, List<Slice> slices) => slices
        .Where(slice => Lane.PerCall(slice) >= anchor / SteadyFactor && Lane.PerCall(slice) <= Math.Max(anchor * SteadyFactor, anchor + (SpikeNanoseconds / slice.Calls)))
        .Select(Lane.PerCall).DefaultIfEmpty(anchor).Average();

    private static bool Lasts(List<Probed> slices, double nanoseconds) => slices.Sum(each => each.Slice.WallNanoseconds) >= nanoseconds;

    private void Run(double leastNanoseconds, double patienceNanoseconds)
    {
        var (cpu, before) = (cpus[0], probe(cpus[0]));
        var (settling, spent, onCore) = (SettlingNanoseconds, 0.0, 0.0);
        while (!Lasts(spent < patienceNanoseconds ? Calm : settled, Math.Max(settling, leastNanoseconds)))
        {
            var slice = lane.RunApart(SliceNanoseconds, LeadInNanoseconds, cpu);
            var after = probe(cpu);
            (spent, onCore) = (spent + slice.WallNanoseconds, onCore + slice.WallNanoseconds);
            settling = slice.Gen0 > 0 ? CollectingNanoseconds : settling;
            if (onCore > settling)
            {
                settled.Add(new Probed(slice, before.Crowding > after.Crowding ? before : after));
            }

            var other = cpu == cpus[0] ? cpus[^1] : cpus[0];
            if (other != cpu && spent < patienceNanoseconds && !before.IsCalm && !after.IsCalm && probe(other) is { IsCalm: true } there)
            {
                (cpu, after, onCore) = (other, there, 0);
            }

            before = after;
        }
    }

    private readonly record struct Probed(Slice Slice, CoreReading Worst);
}
