namespace PerfTest.Sampling;

/// <summary>The test is sound, but its time cannot be measured here. The message gives the cause and the fix.</summary>
internal sealed class NotMeasurableException(string message) : PerfTestException(message);
