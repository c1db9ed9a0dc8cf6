namespace PerfTest.Sampling;

/// <summary>
/// Notices that the whole machine stood still, as when a laptop sleeps or a virtual machine is moved. It watches the host, so
/// a body that stalls by itself is never excused. It reads the calendar, since other clocks may stop during sleep.
/// </summary>
internal sealed class Heartbeat : IDisposable
{
    private static readonly TimeSpan Interval = TimeSpan.FromMilliseconds(500), LongestSilence = TimeSpan.FromSeconds(3);

    private readonly ManualResetEventSlim stopped = new(initialState: false, spinCount: 0);
    private readonly Thread thread;
    private bool missed;

    public Heartbeat(TimeProvider clock)
    {
        var last = clock.GetUtcNow();
        thread = new Thread(() =>
        {
            for (var ended = false; !ended;)
            {
                ended = stopped.Wait(Interval);
                var now = clock.GetUtcNow();
                (missed, last) = (missed || now - last > LongestSilence, now);
            }
        })
        { IsBackground = true };
        thread.Start();
    }

    /// <summary>Ends the watch, and says whether a beat was missed.</summary>
    public bool Stop()
    {
        stopped.Set();
        thread.Join();
        return missed;
    }

    public void Dispose()
    {
        Stop();
        stopped.Dispose();
    }
}
