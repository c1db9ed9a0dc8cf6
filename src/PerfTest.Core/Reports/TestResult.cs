using PerfTest.Running;
using PerfTest.Sampling;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>Everything that is known about one test case once it has ended.</summary>
internal sealed record TestResult(TestId Test, Verdict Verdict)
{
    public IReadOnlyList<StageResult> Stages { get; init; } = [];

    /// <summary>Why the test failed without a measurement, was skipped or could not be compared, with the fix.</summary>
    public IReadOnlyList<string> Problems { get; init; } = [];

    public string? StackTrace { get; init; }

    /// <summary>Worth knowing whatever the verdict, such as which build was measured.</summary>
    public IReadOnlyList<string> Notes { get; init; } = [];

    /// <summary>The revision of PERFTEST_AGAINST, if that stood in for the baseline.</summary>
    public string? Revision { get; init; }

    /// <summary>Where to look for a regression, the likeliest first.</summary>
    public IReadOnlyList<string> Causes { get; init; } = [];

    public bool BodyChanged { get; init; }

    /// <summary>The baseline that was written, relative to the repository.</summary>
    public string? Written { get; init; }

    /// <summary>Why it was written, to follow "because".</summary>
    public string? WrittenBecause { get; init; }

    /// <summary>Whether PERFTEST_UPDATE was on.</summary>
    public bool Updating { get; init; }

    public bool IsCi { get; init; }

    /// <summary>The arguments of <c>dotnet test</c> that select this method.</summary>
    public string FilterArguments { get; init; } = "";

    /// <summary>What the test wrote through its framework in its last launch.</summary>
    public string Output { get; init; } = "";

    /// <summary>Green means compared and fine. In CI, where nobody reads a skip, comparing nothing is red.</summary>
    public Outcome Outcome => Verdict switch
    {
        Verdict.WithinLimit or Verdict.Improved or Verdict.Recorded => Outcome.Passed,
        Verdict.Skipped or Verdict.New or Verdict.Inconclusive => Outcome.Skipped,
        Verdict.NoBaseline or Verdict.NotCompared when !IsCi => Outcome.Skipped,
        _ => Outcome.Failed,
    };
}

/// <param name="Name">Empty unless the test names its stages.</param>
/// <param name="Checks">The rows of its table.</param>
/// <param name="Against">The launches of the reference, or else of the other method.</param>
/// <param name="Current">The launches of the test's own side.</param>
/// <param name="Method">How they were made, as a sentence without its end.</param>
/// <param name="Seconds">How long that took.</param>
/// <param name="Alarms">What looked doubtful.</param>
internal sealed record StageResult(string Name, IReadOnlyList<Check> Checks, IReadOnlyList<Launch> Against, IReadOnlyList<Launch> Current, string Method, double Seconds, IReadOnlyList<Alarm> Alarms);
