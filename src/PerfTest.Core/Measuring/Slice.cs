namespace PerfTest.Measuring;

/// <summary>The totals of one uninterrupted run of calls.</summary>
internal sealed record Slice
{
    public long Calls { get; init; }

    /// <summary>What the caller waited for the calls.</summary>
    public double Nanoseconds { get; init; }

    /// <summary>How long the slice took, with set-up and everything else that is not charged to the body.</summary>
    public double WallNanoseconds { get; init; }

    public long OwnBytes { get; init; }

    public long OtherThreadBytes { get; init; }

    /// <summary>Collections of generation 0 or higher.</summary>
    public int Gen0 { get; init; }

    public int Gen1 { get; init; }

    public int Gen2 { get; init; }

    public IReadOnlyDictionary<string, long> Counters { get; init; } = new Dictionary<string, long>();

    /// <summary>The nanoseconds of each call, when a percentile is judged.</summary>
    public double[] SingleCalls { get; init; } = [];
}
