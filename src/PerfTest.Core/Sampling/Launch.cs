using PerfTest.Measuring;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>What one worker process measured of one body. This is the sample: slices of one launch are not independent.</summary>
internal sealed record Launch
{
    /// <summary>Keeps ratios finite when the timer's own cost, once subtracted, leaves nothing.</summary>
    private const double LeastNanoseconds = 0.01;

    /// <summary>The mean time of a call, or the percentile that the test asks for.</summary>
    public required double Nanoseconds { get; init; }

    public double Bytes { get; init; }

    public IReadOnlyDictionary<string, double> Counters { get; init; } = new Dictionary<string, double>();

    public IReadOnlyList<Slice> Slices { get; init; } = [];

    /// <summary>The size given to <see cref="Perf.Scale{TInput}"/>, when growth is judged.</summary>
    public int Size { get; init; }

    public long InputBytes { get; init; }

    /// <summary>The smallest difference in time that means anything.</summary>
    public double FloorNanoseconds { get; init; }

    /// <summary>The time of a body that does nothing.</summary>
    public double EmptyNanoseconds { get; init; }

    public Warmth Warmth { get; init; }

    /// <summary>The time of the loop of <see cref="CoreProbe"/> on the worst core, just after the turns.</summary>
    public double WideLoopNanoseconds { get; init; }

    /// <summary>Null if the body did not wait for a calm core.</summary>
    public CoreState? Alone { get; init; }

    /// <summary>The share of the live heap's growth that falls on the calls in <see cref="Slices"/>.</summary>
    public long HeapGrowth { get; init; }

    public bool SawLazySequence { get; init; }

    public static Launch From(IReadOnlyList<Slice> slices, Style style, Pilot? pilot = null, Interruptions? interruptions = null)
    {
        double calls = slices.Sum(slice => slice.Calls);

        // Totals, not a median of slices, so that collections and rare slow calls count.
        var nanoseconds = style.Percentile > 0
            ? (interruptions ?? Interruptions.None).PercentileOf(slices.SelectMany(slice => slice.SingleCalls), style.Percentile)
            : slices.Sum(slice => slice.Nanoseconds) / calls;
        return new Launch
        {
            Nanoseconds = Math.Max(nanoseconds, LeastNanoseconds),
            Bytes = (Recurring(slices, slice => slice.OwnBytes, 2) + Recurring(slices, slice => slice.OtherThreadBytes, Math.Max(3, slices.Count / 4))) / calls,
            Counters = slices.SelectMany(slice => slice.Counters).GroupBy(counter => counter.Key, counter => counter.Value)
                .Where(counter => counter.Sum() != 0).ToDictionary(counter => counter.Key, counter => counter.Sum() / calls),
            Slices = slices,
            Size = pilot?.Size ?? 0,
            InputBytes = pilot?.InputBytes ?? 0,
            FloorNanoseconds = pilot?.FloorNanoseconds ?? 0,
            Warmth = pilot?.Warmth ?? Warmth.Settled,
        };
    }

    /// <summary>The standard error of the logarithm of the ratio of two totals, from how their rounds scatter around it.</summary>
    public static double ErrorOfRatio(IReadOnlyList<Slice> first, IReadOnlyList<Slice> second)
    {
        return Math.Sqrt(Surpluses(first).Zip(Surpluses(second), (a, b) => (a - b) * (a - b)).Sum());

        // For each slice, its share of the time less its share of the calls.
        static IEnumerable<double> Surpluses(IReadOnlyList<Slice> slices)
        {
            var (time, calls) = (Math.Max(1, slices.Sum(slice => slice.Nanoseconds)), (double)slices.Sum(slice => slice.Calls));
            return slices.Select(slice => (slice.Nanoseconds / time) - (slice.Calls / calls));
        }
    }

    /// <summary>
    /// The total, if enough slices had a part in it. The runtime allocates now and then on its own account, mostly on its
    /// own threads, whereas what a body allocates comes back.
    /// </summary>
    private static long Recurring(IReadOnlyList<Slice> slices, Func<Slice, long> bytes, int fewestSlices) =>
        slices.Count(slice => bytes(slice) > 0) >= Math.Min(fewestSlices, slices.Count) ? slices.Sum(bytes) : 0;
}
