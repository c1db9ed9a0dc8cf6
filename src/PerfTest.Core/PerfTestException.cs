namespace PerfTest;

/// <summary>Fails one test. The message is shown as it is, so it names the cause and the fix.</summary>
internal class PerfTestException(string message, string? stackTrace = null) : Exception(message)
{
    /// <summary>The stack of the user's code, never PerfTest's own.</summary>
    public override string? StackTrace => stackTrace;
}
