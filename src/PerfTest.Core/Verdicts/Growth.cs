using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>Reads how time grows with size from one launch that measured all the sizes.</summary>
internal static class Growth
{
    /// <summary>
    /// The limit on <see cref="Excess"/>, as an exponent of n. A whole extra factor of n gives 1. Outgrowing a cache costs
    /// a few times per element over a wide range of sizes, which stays below this.
    /// </summary>
    public const double ExcessLimit = 0.6;

    /// <summary>Inputs up to this size stay in a core's own caches.</summary>
    private const long CachedBytes = 256 << 10;

    /// <summary>The larger sizes alone are a shorter range, on which a branch predictor's limits weigh more.</summary>
    private const double ShortRangeHandicap = 0.15;

    /// <summary>Halfway to the limit is still harmless, so that a failure must be clear of it.</summary>
    public static Gate Gate { get; } = new(ExcessLimit / 2, ExcessLimit, 0.9);

    /// <summary>The k of the best fit to n^k.</summary>
    public static double Exponent(IReadOnlyList<Launch> sizes) => Slope(sizes, Complexity.Constant);

    /// <summary>
    /// By what power of n the time outgrows the limit. A cache adds a step somewhere, but a worse algorithm is steeper
    /// everywhere, so the flatter half of the range counts. Where no cache is outgrown, the upper half is enough.
    /// </summary>
    public static double Excess(IReadOnlyList<Launch> sizes, Complexity limit)
    {
        var centre = Math.Sqrt((double)sizes[0].Size * sizes[^1].Size);
        var middle = Enumerable.Range(1, sizes.Count - 2).MinBy(i => Math.Abs(Math.Log(sizes[i].Size / centre)));
        var (lower, upper) = (Slope([.. sizes.Take(middle + 1)], limit), Slope([.. sizes.Skip(middle)], limit));
        var cached = sizes[^1].InputBytes <= CachedBytes && sizes[^1].Size <= CachedBytes / sizeof(int);
        return Math.Max(Math.Min(lower, upper), cached ? upper - ShortRangeHandicap : double.NegativeInfinity);
    }

    private static double Slope(IReadOnlyList<Launch> sizes, Complexity model) =>
        Stats.Slope([.. sizes.Select(size => (Math.Log(size.Size), Math.Log(size.Nanoseconds / Cost(model, size.Size))))]);

    private static double Cost(Complexity model, double n) => model switch
    {
        Complexity.Logarithmic => Math.Log2(n + 1),
        Complexity.Linear => n,
        Complexity.Linearithmic => n * Math.Log2(n + 1),
        Complexity.Quadratic => n * n,
        Complexity.Cubic => n * n * n,
        _ => 1,
    };
}
