namespace PerfTest.Sampling;

/// <summary>What <see cref="CoreProbe"/> saw when a launch's time was taken.</summary>
/// <param name="WideLoopNanoseconds">Its loop's time during the run alone; where that says too little, on the worst core just after the launch.</param>
/// <param name="MissedCalm">Whether the run alone waited in vain for a core with no neighbour.</param>
internal readonly record struct CoreState(double WideLoopNanoseconds, bool MissedCalm = false);
