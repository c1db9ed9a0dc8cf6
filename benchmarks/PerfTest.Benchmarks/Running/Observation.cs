using System.Text.Json.Serialization;
using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Running;

/// <summary>How a test ended for the user.</summary>
internal enum Ending
{
    Passed,
    Failed,
    Skipped,

    /// <summary>The command gave no result for it.</summary>
    Lost,
}

/// <summary>One verdict on one workload or kind of test.</summary>
internal sealed record Observation(string Name, int Slowdown, int Edit, Condition Condition, Ending Outcome)
{
    public string Framework { get; init; } = "";

    public Verdict Verdict { get; init; } = Verdict.Failed;

    /// <summary>The verdict on time alone. Planted work allocates too, which would give the slowdown away.</summary>
    public Verdict Time { get; init; } = Verdict.NotJudged;

    /// <summary>Spent on launches. Tests wait for each other, so the runner's own durations would overlap.</summary>
    public double Seconds { get; init; }

    public double Nanoseconds { get; init; }

    public double Bytes { get; init; }

    /// <summary>The slowdown that was reported, and the one that was allowed.</summary>
    public double? Change { get; init; }

    public double? Allowed { get; init; }

    /// <summary>The time of each launch of the reference, and of the launch that ran beside it.</summary>
    public double[] Against { get; init; } = [];

    public double[] Current { get; init; } = [];

    public string[] Alarms { get; init; } = [];

    /// <summary>What the test said, unless it passed.</summary>
    public string Message { get; init; } = "";

    [JsonIgnore]
    public bool IsRed => Outcome is Ending.Failed or Ending.Lost;

    [JsonIgnore]
    public bool IsCaught => Outcome == Ending.Failed && Time == Verdict.Regressed;

    [JsonIgnore]
    public bool IsInconclusive => Verdict == Verdict.Inconclusive || Time == Verdict.Inconclusive;

    [JsonIgnore]
    public bool IsJudged => Outcome != Ending.Lost && Verdict is Verdict.WithinLimit or Verdict.Improved or Verdict.Inconclusive or Verdict.Regressed or Verdict.OverBudget;
}
