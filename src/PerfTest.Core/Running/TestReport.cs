namespace PerfTest.Running;

internal enum Outcome
{
    Passed,
    Failed,
    Skipped,
}

/// <summary>What an adapter hands to its framework, word for word.</summary>
/// <param name="Outcome">How the test ends.</param>
/// <param name="Message">The failure message or the skip reason.</param>
/// <param name="Output">The test's output, whatever the outcome.</param>
internal sealed record TestReport(Outcome Outcome, string Message, string Output)
{
    /// <summary>Where the body threw, if it did.</summary>
    public string? StackTrace { get; init; }

    /// <summary>Full paths of files to attach.</summary>
    public IReadOnlyList<string> Attachments { get; init; } = [];
}
