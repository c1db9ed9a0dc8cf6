namespace PerfTest.Verdicts;

/// <summary>From best to worst: a test's verdict is the worst of its checks.</summary>
internal enum Verdict
{
    /// <summary>Shown for information; no limit applies.</summary>
    NotJudged,
    WithinLimit,
    Improved,
    Recorded,

    /// <summary>The test skipped itself.</summary>
    Skipped,

    /// <summary>The revision compared against has no such test.</summary>
    New,
    Inconclusive,
    NoBaseline,
    NotCompared,
    OverBudget,
    Regressed,

    /// <summary>The body threw, crashed or hung, or an option or the baseline is unreadable.</summary>
    Failed,
}

internal enum Metric
{
    /// <summary>Nanoseconds a call, against the baseline.</summary>
    Time,

    /// <summary>Bytes a call, against the baseline.</summary>
    Allocated,

    /// <summary>A count a call, against the baseline.</summary>
    Counter,
    TimeBudget,
    AllocationBudget,

    /// <summary>Nanoseconds a call, against another method's.</summary>
    Ratio,

    /// <summary>The fitted exponent of n.</summary>
    Growth,
}

/// <summary>An estimate with its bounds, from <see cref="SequentialRule.Estimate"/>.</summary>
internal sealed record Interval(double Estimate, double Lower, double Upper)
{
    public Interval Map(Func<double, double> rising) => new(rising(Estimate), rising(Lower), rising(Upper));
}

/// <summary>One number held against one limit: a row of the table in a test's output.</summary>
/// <param name="Metric">What the numbers mean.</param>
/// <param name="Label">The row's name, such as "time", "p99" or a counter's.</param>
/// <param name="Verdict">How it ended.</param>
/// <param name="Against">The baseline's value, the budget or the other method's time.</param>
/// <param name="Current">This build's value.</param>
internal sealed record Check(Metric Metric, string Label, Verdict Verdict, double? Against, double Current)
{
    /// <summary>Current over against, less one, where it was estimated from launches. For growth, the exponent itself.</summary>
    public Interval? Change { get; init; }

    /// <summary>The limit as people read it.</summary>
    public string Limit { get; init; } = "";

    /// <summary>The limit on the scale of <see cref="Change"/>.</summary>
    public double? LimitChange { get; init; }

    /// <summary>The share of the CPU time that others took, if that is why a time is inconclusive.</summary>
    public double? Load { get; init; }

    /// <summary>The factor by which the machine itself may have been slow, if that is why a time is inconclusive.</summary>
    public double? Drift { get; init; }
}
