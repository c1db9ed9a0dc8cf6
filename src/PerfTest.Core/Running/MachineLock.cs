using PerfTest.Builds;

namespace PerfTest.Running;

/// <summary>
/// One measurement at a time, across threads, projects and users. The system frees it when its holder dies. It must be
/// disposed on the thread that took it.
/// </summary>
internal sealed class MachineLock : IDisposable
{
    /// <summary>Waits on a named mutex cannot be combined with another handle on Unix, so cancellation is polled.</summary>
    private const int PollMilliseconds = 200;

    /// <summary>Far longer than any test holds it.</summary>
    private const int UsualPolls = 60 * 60 * 1000 / PollMilliseconds;

    private readonly CancellationToken cancellation;
    private readonly Mutex mutex;
    private readonly int polls;
    private bool held;

    /// <param name="name">Only those who give the same name take turns.</param>
    /// <param name="cancellation">Ends any wait.</param>
    /// <param name="polls">When to give up.</param>
    public MachineLock(string name, CancellationToken cancellation, int polls = UsualPolls)
    {
        (this.cancellation, this.polls) = (cancellation, polls);
        mutex = Open(@"Global\PerfTest.Measuring." + ShortHash.Of(name));
        try
        {
            Take();
        }
        catch
        {
            mutex.Dispose();
            throw;
        }
    }

    /// <summary>Lets others measure for at least this long.</summary>
    public void StepAside(TimeSpan time)
    {
        Release();
        cancellation.WaitHandle.WaitOne(time);
        cancellation.ThrowIfCancellationRequested();
        Take();
    }

    public void Dispose()
    {
        Release();
        mutex.Dispose();
    }

    private void Take()
    {
        try
        {
            for (var poll = 1; !mutex.WaitOne(PollMilliseconds); poll++)
            {
                KeepWaiting(poll);
            }
        }
        catch (AbandonedMutexException)
        {
            // Its holder died, and it is ours now.
        }

        held = true;
    }

    private void Release()
    {
        if (held)
        {
            held = false;
            mutex.ReleaseMutex();
        }
    }

    private Mutex Open(string name)
    {
        for (var poll = 1; ; poll++)
        {
            try
            {
                return new Mutex(initiallyOwned: false, name);
            }
            catch (UnauthorizedAccessException) when (OperatingSystem.IsWindows())
            {
                // There, another user's mutex cannot be opened at all, and is gone once that user is done.
                KeepWaiting(poll);
                Thread.Sleep(PollMilliseconds);
            }
        }
    }

    private void KeepWaiting(int poll)
    {
        cancellation.ThrowIfCancellationRequested();
        if (poll >= polls)
        {
            throw new PerfTestException("Only one test is measured at a time, and this one waited an hour for its turn. Look for another test run on this machine that is suspended.");
        }
    }
}
