namespace PerfTest.Running;

/// <summary>
/// One measurement at a time, across threads, projects and users. The system frees it when its holder dies. It must be
/// disposed on the thread that took it.
/// </summary>
internal sealed class MachineLock : IDisposable
{
    /// <summary>Waits on a named mutex cannot be combined with another handle on Unix, so cancellation is polled.</summary>
    private const int PollMilliseconds = 200;

    private readonly Mutex mutex;

    public MachineLock(CancellationToken cancellation, string name = @"Global\PerfTest.Measuring")
    {
        mutex = Open(name, cancellation);
        try
        {
            while (!mutex.WaitOne(PollMilliseconds))
            {
                cancellation.ThrowIfCancellationRequested();
            }
        }
        catch (AbandonedMutexException)
        {
            // Its holder died, and it is ours now.
        }
        catch (OperationCanceledException)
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

    private static Mutex Open(string name, CancellationToken cancellation)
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
                cancellation.ThrowIfCancellationRequested();
                Thread.Sleep(PollMilliseconds);
            }
        }
    }
}
