using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>A source of launches of one stage.</summary>
internal interface ISampler
{
    /// <summary>The stage's name. Null only before the first launch, which finds it out.</summary>
    string? Stage { get; }

    /// <summary>How long this stage has been sampled, pauses aside.</summary>
    TimeSpan Elapsed { get; }

    /// <summary>The median of <see cref="MachinePace"/> over the launches so far.</summary>
    double PaceNanoseconds { get; }

    /// <summary>The best time of the loop of <see cref="CoreProbe"/> over the launches so far.</summary>
    double CalmWideLoopNanoseconds { get; }

    /// <summary>How the test's own side last ended: its stages and its output.</summary>
    Done? Done { get; }

    /// <summary>Launches the targets together, and returns for each of them one launch per body.</summary>
    /// <param name="precision">The standard error wanted of their ratio.</param>
    /// <param name="targets">One or two; the test's own comes last.</param>
    Launch[][] Launch(double precision, params Target[] targets);

    /// <summary>The share of the CPU time that this stage needs which others are taking now; 0 if its times leave that out.</summary>
    double Load();

    void Pause(TimeSpan time);
}
