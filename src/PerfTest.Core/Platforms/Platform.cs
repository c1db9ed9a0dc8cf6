using System.Diagnostics;

namespace PerfTest.Platforms;

/// <summary>
/// All that measuring needs from the operating system. This portable form uses only .NET; none of it needs a privilege or
/// changes anything outside the process.
/// </summary>
internal class Platform
{
    public static Platform Current { get; } =
        OperatingSystem.IsLinux() && Environment.GetEnvironmentVariable("PERFTEST_PLATFORM") != "portable" && LinuxPlatform.IsAvailable
            ? new LinuxPlatform()
            : new Platform();

    /// <summary>How long the JIT must stay silent before warm-up may end.</summary>
    public virtual double JitQuietNanoseconds => 60e6;

    /// <summary>Whether <see cref="QueuedNanoseconds"/> can tell anything.</summary>
    public virtual bool SeesQueueing => false;

    /// <summary>The CPU that this thread is on, or -1 where threads cannot be pinned.</summary>
    public virtual int CurrentCpu => -1;

    /// <summary>How long this thread has been ready to run but without a CPU; 0 where that cannot be known.</summary>
    public virtual long QueuedNanoseconds() => 0;

    /// <summary>The CPU time of this thread and of all the others; zeros where they cannot be told apart.</summary>
    public virtual (long Own, long Others) CpuNanoseconds() => (0, 0);

    /// <summary>Keeps this thread on one CPU, or frees it again with -1.</summary>
    public virtual void Pin(int cpu)
    {
    }

    /// <summary>Moves this thread to another CPU if it is on this one, without pinning it there.</summary>
    public virtual void Leave(int cpu)
    {
    }

    /// <summary>Whether the JIT's background thread is known to have work.</summary>
    public virtual bool IsJitBusy() => false;

    /// <summary>Sleeps for a millisecond.</summary>
    public virtual void Nap() => Thread.Sleep(1);

    /// <summary>Waits briefly for every other thread to go idle, and says whether one, possibly the JIT's, did not.</summary>
    public virtual bool MayJitBeStarved()
    {
        const int Tries = 20;
        for (var attempt = 0; attempt < Tries; attempt++)
        {
            using var process = Process.GetCurrentProcess();
            if (process.Threads.Cast<ProcessThread>().Count(thread => thread.ThreadState is System.Diagnostics.ThreadState.Running or System.Diagnostics.ThreadState.Ready or System.Diagnostics.ThreadState.Standby) <= 1)
            {
                return false;
            }

            Nap();
        }

        return true;
    }
}
