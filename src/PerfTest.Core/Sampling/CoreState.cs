namespace PerfTest.Sampling;

/// <summary>What <see cref="CoreProbe"/> saw during a launch's run alone.</summary>
/// <param name="WideLoopNanoseconds">Its loop's time beside the slices that counted.</param>
/// <param name="MissedCalm">Whether the run waited in vain for a core with no neighbour.</param>
internal readonly record struct CoreState(double WideLoopNanoseconds, bool MissedCalm = false);
