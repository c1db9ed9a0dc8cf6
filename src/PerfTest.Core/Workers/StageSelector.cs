using PerfTest.Measuring;
using PerfTest.Platforms;

namespace PerfTest.Workers;

/// <summary>
/// Runs the test method once and picks the stage that the job asks for. A launch measures a single stage, so that none
/// shapes the JIT's profile for another. A method that marks no stage is itself the stage.
/// </summary>
internal sealed class StageSelector(Job job, Channel channel)
{
    private readonly List<string> seen = [];
    private long? heapGrowth;
    private bool measuring;

    public void RunTest(Body method)
    {
        var meter = new Meter(method, Platform.Current) { ExcludeQueueing = true };
        meter.Run(0);
        Counters.Enabled = true;
        channel.Send(new Started());
        if (job.Style.ColdStart)
        {
            channel.Receive();
        }

        var firstCall = meter.Run(1);
        if (seen.Count == 0 && Claims(Stages.Unnamed))
        {
            Serve(Stages.Unnamed, [new SizedBody(method)], firstCall);
        }
    }

    /// <summary>Measures the body if it is the wanted stage. Otherwise the caller runs it once.</summary>
    public bool Offer(string name, Body body)
    {
        if (!Claims(name))
        {
            return false;
        }

        Serve(name, [new SizedBody(body)]);
        return true;
    }

    public void MeasureSizes(int[] sizes, Func<int, Body> create)
    {
        const int FewestSizes = 3, SmallestSpan = 16;
        if (sizes.Length < FewestSizes || sizes[^1] < (long)SmallestSpan * sizes[0])
        {
            throw new PerfTestException($"MaxComplexity needs at least {FewestSizes} sizes, the largest at least {SmallestSpan} times the smallest. Over a shorter range, growth looks like a cache effect.");
        }

        if (heapGrowth is not null)
        {
            throw new PerfTestException("A test with MaxComplexity calls Perf.Scale once. Give the second call a test of its own.");
        }

        seen.Add(Stages.Unnamed);
        Serve(Stages.Unnamed, Array.ConvertAll(sizes, size =>
        {
            var before = GC.GetTotalAllocatedBytes(precise: true);
            return new SizedBody(create(size), size, GC.GetTotalAllocatedBytes(precise: true) - before);
        }));
    }

    public Message Outcome(string output) =>
        heapGrowth is { } growth ? new Done([.. seen], output, growth)
        : job.Style.AllSizes ? new Stopped(StopReason.Failed, "MaxComplexity needs a call of Perf.Scale in the test, to say which sizes to measure.")
        : new Stopped(StopReason.Missing, job.Stage == Stages.Unnamed ? "all its stages have names" : $"it has no stage \"{job.Stage}\"");

    private bool Claims(string name)
    {
        if (measuring)
        {
            throw new PerfTestException("Perf.Measure was called from measured code. Stages cannot be nested, and a test must reach them on every run.");
        }

        if (job.Style.AllSizes)
        {
            return false;
        }

        if (seen.Contains(name))
        {
            throw new PerfTestException($"This test has two stages {(name == Stages.Unnamed ? "without a name" : $"named \"{name}\"")}. Give each its own: Perf.Measure(\"name\", ...).");
        }

        seen.Add(name);
        return job.Stage is null ? seen.Count == 1 : job.Stage == name;
    }

    private void Serve(string name, SizedBody[] bodies, Slice? firstCall = null)
    {
        measuring = true;
        try
        {
            heapGrowth = new SliceServer(job, channel, bodies, Platform.Current).Serve(name, firstCall);
        }
        finally
        {
            measuring = false;
        }
    }
}

internal sealed record SizedBody(Body Body, int Size = 0, long InputBytes = 0);
