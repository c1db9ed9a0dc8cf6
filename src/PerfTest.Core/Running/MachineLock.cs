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
    private int pollsLeft;

    public MachineLock(CancellationToken cancellation, string name = @"Global\PerfTest.Measuring", int polls = UsualPolls)
    {
        (this.cancellation, pollsLeft) = (cancellation, polls);
        mutex = Open(name);
        try
        {
            while (!mutex.WaitOne(PollMilliseconds))
            {
                KeepWaiting();
            }
        }
        catch (AbandonedMutexException)
        {
            // Its holder died, and it is ours now.
        }
        catch
        {
            mutex.Dispose();
            throw;
        }
    }

    public void Dispose()
    {
        mutex.ReleaseMutex();
        mutex.Dispose();
    }

    private Mutex Open(string name)
    {
        while (true)
        {
            try
            {
                return new Mutex(initiallyOwned: false, name);
            }
            catch (UnauthorizedAccessException) when (OperatingSystem.IsWindows())
            {
                // There, another user's mutex cannot be opened at all, and is gone once that user is done.
                KeepWaiting();
                Thread.Sleep(PollMilliseconds);
            }
        }
    }

    private void KeepWaiting()
    {
        cancellation.ThrowIfCancellationRequested();
        if (--pollsLeft <= 0)
        {
            throw new PerfTestException("Only one test is measured at a time, and this one waited an hour for its turn. Look for another test run on this machine that is suspended.");
        }
    }
}
