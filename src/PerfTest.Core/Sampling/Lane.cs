using PerfTest.Measuring;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>The slices of one body in one worker.</summary>
internal sealed class Lane(ISliceSource side, int body, Random random)
{
    /// <summary>Slower than in its pilot by this factor, a body is taken to need long slices.</summary>
    private const double DisturbedFactor = 1.25;

    public double NanosecondsPerCall { get; set; }

    public double SpentNanoseconds { get; private set; }

    public long Calls { get; private set; }

    public List<Slice> Slices => side.Slices[body];

    public bool IsDisturbed => Slices.Min(PerCall) > DisturbedFactor * side.Warmed.Pilots[body].NanosecondsPerCall;

    private long Requested { get; set; }

    public static double PerCall(Slice slice) => slice.Nanoseconds / slice.Calls;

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

    /// <summary>A slice that takes no part in the turns.</summary>
    public Slice RunApart(double nanoseconds, double leadInNanoseconds, int cpu)
    {
        side.Request(new RunSlice(body, (long)Math.Max(1, nanoseconds / NanosecondsPerCall), (long)(leadInNanoseconds / NanosecondsPerCall), SingleThreaded: true, cpu));
        return side.AwaitSlice();
    }

    public void Scale(double factor) => side.Slices[body] = Slices.ConvertAll(slice => slice with { Nanoseconds = factor * slice.Nanoseconds });
}
