#nullable enable

namespace PerfTest;

// The build copies this type's members into every framework's attribute: see src/Directory.Build.targets.
internal sealed record PerfOptions
{
    /// <summary>
    /// The allowed slowdown against the baseline: a percentage such as <c>"10%"</c>, a time such as <c>"2ms"</c>, or
    /// <c>"off"</c>. The default is 10%, unless the test sets a budget, a ratio or a complexity instead.
    /// </summary>
    public string? MaxRegression { get; set; }

    /// <summary>
    /// The allowed growth in bytes allocated per call: a percentage, a size such as <c>"1 KB"</c>, or <c>"off"</c>.
    /// The default is the percentage of <see cref="MaxRegression"/>, else 10%. Zero to anything exceeds any percentage.
    /// </summary>
    public string? MaxAllocationRegression { get; set; }

    /// <summary>The longest that a call may take on any machine, such as <c>"2ms"</c>.</summary>
    public string? MaxTime { get; set; }

    /// <summary>The most that a call may allocate, such as <c>"0B"</c> or <c>"4 KB"</c>.</summary>
    public string? MaxAllocated { get; set; }

    /// <summary>The name of another method of this class, with the same parameters, to be measured side by side. Needs <see cref="MaxRatio"/>.</summary>
    public string? RelativeTo { get; set; }

    /// <summary>The limit on this test's time divided by that of <see cref="RelativeTo"/>.</summary>
    public double MaxRatio { get; set; }

    /// <summary>The limit on how time grows with the sizes given to <see cref="Perf.Scale{TInput}"/>.</summary>
    public Complexity MaxComplexity { get; set; }

    /// <summary>Judges this percentile of single calls, from 50 to 99.9, instead of the mean.</summary>
    public double Percentile { get; set; }

    /// <summary>Calls the body from this many threads at once, and judges throughput by the wall clock.</summary>
    public int Threads { get; set; }

    /// <summary>Judges the first call in a fresh process instead of warmed calls.</summary>
    public bool ColdStart { get; set; }
}
