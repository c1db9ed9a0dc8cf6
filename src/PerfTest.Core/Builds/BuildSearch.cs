namespace PerfTest.Builds;

/// <summary>The outcome of looking for a build.</summary>
/// <param name="Build">Null when there is none.</param>
/// <param name="Description">What the build is; without one, the cause and then the fix, in full sentences.</param>
internal sealed record BuildSearch(Build? Build, string Description)
{
    /// <summary>These are surely the sources that were recorded, not merely those committed with the baseline.</summary>
    public bool IsRecordedBuild { get; init; }

    /// <summary>The revision has no such test project, so every test is new to it.</summary>
    public bool LacksProject { get; init; }

    /// <summary>Sentences for the test's output.</summary>
    public IReadOnlyList<string> Notes { get; init; } = [];
}
