namespace PerfTest.Benchmarks.Workloads;

/// <summary>The engine may be tuned on the first half only, so that the second shows how it does on code it has not met.</summary>
internal enum CorpusHalf
{
    Tuning,
    HeldOut,
}

/// <summary>A class in <c>benchmarks/Corpus/Shop</c> with a method <c>Run</c>.</summary>
internal sealed record Workload(string Name, CorpusHalf Half, string Kind)
{
    private const string CpuBound = "CPU-bound";

    public static Workload[] All { get; } =
    [
        new("Mix", CorpusHalf.Tuning, "a few nanoseconds"),
        new("Sort", CorpusHalf.Tuning, CpuBound),
        new("Primes", CorpusHalf.Tuning, "slow, CPU-bound") { IsSlow = true },
        new("Strings", CorpusHalf.Tuning, "allocating"),
        new("Scan", CorpusHalf.Tuning, "cache-sized, 12 MB"),
        new("Json", CorpusHalf.Tuning, "JIT-heavy"),
        new("Hop", CorpusHalf.Tuning, "async, thread pool") { IsAsync = true },
        new("Flush", CorpusHalf.Tuning, "a rare slow call"),
        new("JsonNet", CorpusHalf.Tuning, "library"),
        new("Checksum", CorpusHalf.HeldOut, CpuBound),
        new("Query", CorpusHalf.HeldOut, "allocating"),
        new("Lookup", CorpusHalf.HeldOut, "cache-sized, 1 MB"),
        new("Chase", CorpusHalf.HeldOut, "memory-bound, 64 MB"),
        new("Patterns", CorpusHalf.HeldOut, "JIT-heavy"),
        new("Relay", CorpusHalf.HeldOut, "async, no waiting") { IsAsync = true },
        new("Fork", CorpusHalf.HeldOut, "multi-threaded"),
        new("Files", CorpusHalf.HeldOut, "file I/O"),
        new("Render", CorpusHalf.HeldOut, "library"),
    ];

    public bool IsAsync { get; init; }

    public bool IsSlow { get; init; }

    public bool IsCpuBound => Kind == CpuBound;

    public static Workload Named(string name) => All.Single(workload => workload.Name == name);
}
