using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using PerfTest.Platforms;

namespace PerfTest.Measuring;

/// <summary>Makes the same number of calls on each of several threads, and ends when the last thread does.</summary>
[SuppressMessage("Design", "CA1001", Justification = "The threads and their barrier live as long as the worker.")]
internal sealed class ParallelBody : Body
{
    private readonly Body own;
    private readonly Platform platform;
    private readonly Barrier barrier;
    private ExceptionDispatchInfo? failure;
    private long calls;
    private int callersCpu;

    public ParallelBody(Body body, int threads, Platform platform)
    {
        if (body.Setup is not null)
        {
            throw new PerfTestException("Threads cannot be combined with a per-call setup: the wall clock would count the set-up too.");
        }

        (own, this.platform) = (body, platform);
        Threads = threads;
        barrier = new Barrier(threads);
        for (var thread = 1; thread < threads; thread++)
        {
            var fork = body.Fork();
            new Thread(() =>
            {
                while (true)
                {
                    // A thread is often woken on its waker's CPU, above all in a virtual machine, and the two would take turns.
                    barrier.SignalAndWait();
                    platform.Leave(callersCpu);
                    TakePart(fork);
                }
            })
            { IsBackground = true }.Start();
        }
    }

    public int Threads { get; }

    public override long Call(long calls)
    {
        (this.calls, callersCpu) = (calls, platform.CurrentCpu);
        barrier.SignalAndWait();
        TakePart(own);
        var end = Stopwatch.GetTimestamp();
        failure?.Throw();
        return end;
    }

    private void TakePart(Body body)
    {
        barrier.SignalAndWait();
        try
        {
            body.Call(calls);
        }
        catch (Exception exception)
        {
            failure ??= ExceptionDispatchInfo.Capture(exception);
        }

        barrier.SignalAndWait();
    }
}
