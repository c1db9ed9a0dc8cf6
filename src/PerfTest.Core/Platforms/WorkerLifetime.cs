using System.ComponentModel;
using System.Diagnostics;
using System.Runtime.InteropServices;
using PerfTest.Builds;

namespace PerfTest.Platforms;

/// <summary>
/// Ties whatever a worker starts to the worker: by a process group on Unix, and by a job object on Windows. Both also hold
/// children whose parent has died, which a walk of the process tree would miss.
/// </summary>
internal static unsafe class WorkerLifetime
{
    private const int SigKill = 9;
    private const int JobObjectExtendedLimitInformation = 9, KillOnJobClose = 0x2000;

    /// <summary>Called first in a worker.</summary>
    public static void Begin()
    {
        if (OperatingSystem.IsWindows())
        {
            JoinJob();
            return;
        }

        _ = setpgid(0, 0);
        if (OperatingSystem.IsLinux())
        {
            OfferToTheOutOfMemoryKiller();
        }
    }

    /// <summary>Ends a worker, or this process, with whatever it has started.</summary>
    public static void End(Process worker)
    {
        if (!OperatingSystem.IsWindows())
        {
            _ = kill(-worker.Id, SigKill);
        }

        try
        {
            worker.Kill();
        }
        catch (Win32Exception)
        {
            // Windows denies access to a process that is already on its way out.
        }
    }

    /// <summary>The only handle to the job is never closed, so the system closes it when this process ends, however that is.</summary>
    private static void JoinJob()
    {
        // JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in which the flags follow two 64-bit times.
        const int FlagsIndex = 4, CurrentProcess = -1;
        var bytes = Environment.Is64BitProcess ? 144 : 112;
        var limits = stackalloc int[bytes / sizeof(int)];
        limits[FlagsIndex] = KillOnJobClose;
        var job = CreateJobObjectW(0, 0);
        _ = SetInformationJobObject(job, JobObjectExtendedLimitInformation, limits, bytes);
        _ = AssignProcessToJobObject(job, CurrentProcess);
    }

    /// <summary>A body that takes all the memory must cost its own test, and not the test host or the user's editor.</summary>
    private static void OfferToTheOutOfMemoryKiller()
    {
        try
        {
            File.WriteAllBytes("/proc/self/oom_score_adj", [.. "1000"u8]);
        }
        catch (Exception error) when (Folders.IsFileError(error))
        {
            // Some sandboxes hide the file. The kernel then picks the largest process, which is usually the same one.
        }
    }

    [DllImport("libc")] private static extern int setpgid(int process, int group);
    [DllImport("libc")] private static extern int kill(int process, int signal);
    [DllImport("kernel32")] private static extern nint CreateJobObjectW(nint attributes, nint name);
    [DllImport("kernel32")] private static extern int SetInformationJobObject(nint job, int kind, int* information, int bytes);
    [DllImport("kernel32")] private static extern int AssignProcessToJobObject(nint job, nint process);
}
