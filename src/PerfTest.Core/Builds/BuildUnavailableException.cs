namespace PerfTest.Builds;

/// <summary>Ends a search for a build. The message gives the cause, then the fix.</summary>
internal sealed class BuildUnavailableException(string message) : PerfTestException(message)
{
    public bool LacksProject { get; init; }
}
