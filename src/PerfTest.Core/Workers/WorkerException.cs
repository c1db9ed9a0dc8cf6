namespace PerfTest.Workers;

/// <summary>A worker ended without a measurement.</summary>
internal sealed class WorkerException(Stopped stopped)
    : PerfTestException(stopped.Reason == StopReason.Missing ? $"The worker could not find the test in the build: {stopped.Text}." : stopped.Text, stopped.StackTrace)
{
    public Stopped Stopped => stopped;

    /// <summary>Whether it was the side compared against, and not the test's own.</summary>
    public bool IsOtherSide { get; set; }
}
