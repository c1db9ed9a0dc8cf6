using PerfTest.Measuring;
using PerfTest.Verdicts;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>The slices of one body in one worker.</summary>
internal sealed class Lane(ISliceSource side, int body, Random random)
{
    /// <summary>Slower than in its pilot by this factor, a body is taken to need long slices.</summary>
    private const double DisturbedFactor = 1.25;

    /// <summary>The first half wins back the caches and the branch predictor. A nursery takes several collections for that.</summary>
    private const double AloneNanoseconds = 20e6, CollectingAloneNanoseconds = 40e6;

    /// <summary>Even alone, a slice starts cold, since the host has run meanwhile. That adds about 3% to one of a millisecond.</summary>
    private const double AloneSliceNanoseconds = 3e6;

    /// <summary>A slice with a young collection stays within this factor of one without. One with a rare slow call does not.</summary>
    private const double OrdinaryFactor = 1.5;

    public double NanosecondsPerCall { get; set; }

    public double SpentNanoseconds { get; private set; }

    public long Calls { get; private set; }

    public List<Slice> Slices => side.Slices[body];

    public bool IsDisturbed => Slices.Min(PerCall) > DisturbedFactor * side.Warmed.Pilots[body].NanosecondsPerCall;

    private long Requested { get; set; }

    public void Restart()
    {
        Slices.Clear();
        (Calls, Requested, SpentNanoseconds) = (0, 0, 0);
    }

    /// <summary>
    /// Sides get equal time, not equal calls. Each slice starts with caches that the other side has emptied, and with
    /// equal calls the slower side would spread that cost over more work, which hides part of a slowdown.
    /// </summary>
    public void Run(double nanoseconds, double leadIn, bool singleThreaded, int cpu)
    {
        var calls = (long)Math.Max(1, (nanoseconds / NanosecondsPerCall) + random.NextDouble());
        side.Request(new RunSlice(body, calls, (long)((calls * leadIn) + (calls > 1 ? random.NextDouble() : 0)), singleThreaded, cpu));
        var slice = side.AwaitSlice();
        Slices.Add(slice);
        (Calls, Requested) = (Calls + slice.Calls, Requested + calls);
        SpentNanoseconds += slice.WallNanoseconds;
        NanosecondsPerCall = Math.Max(SpentNanoseconds / Requested, 0.1);
    }

    /// <summary>
    /// How much of its time in turns the body takes when it has the core to itself. Typical slices alone meet the
    /// fastest in turns, so that a rare call, quick or slow, cannot shrink the time by where it falls.
    /// </summary>
    public double FactorAlone(double leadInNanoseconds, int cpu)
    {
        var calls = (long)Math.Max(1, AloneSliceNanoseconds / NanosecondsPerCall);
        var request = new RunSlice(body, calls, (long)(leadInNanoseconds / NanosecondsPerCall), SingleThreaded: true, cpu);
        List<Slice> alone = [];
        while (alone.Sum(slice => slice.WallNanoseconds) < (alone.Exists(slice => slice.Gen0 > 0) ? CollectingAloneNanoseconds : AloneNanoseconds))
        {
            side.Request(request);
            alone.Add(side.AwaitSlice());
        }

        var settled = alone[(alone.Count / 2)..];
        return MeanNear(Stats.Median(settled.Select(PerCall)), settled) / MeanNear(Slices.Min(PerCall), Slices) is > 0 and < 1 and var factor ? factor : 1;
    }

    public void Scale(double factor) => side.Slices[body] = Slices.ConvertAll(slice => slice with { Nanoseconds = factor * slice.Nanoseconds });

    private static double MeanNear(double anchor, List<Slice> slices) =>
        slices.Select(PerCall).Where(time => time >= anchor / OrdinaryFactor && time <= anchor * OrdinaryFactor).DefaultIfEmpty(anchor).Average();

    private static double PerCall(Slice slice) => slice.Nanoseconds / slice.Calls;
}
