using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace PerfTest.Platforms;

/// <summary>
/// Reads the scheduler's own accounts from <c>/proc</c>. It goes straight to libc because these calls sit between slices:
/// they must not allocate, nor give the JIT library code to promote in mid-measurement.
/// </summary>
internal sealed unsafe class LinuxPlatform : Platform
{
    private const int CloseOnExec = 0x80000;
    private const int ProcessCpuClock = 2, ThreadCpuClock = 3;
    private const int MaskWords = 16;
    private const int NameOffsetInDirectoryEntry = 19;

    [ThreadStatic]
    private static int ownSchedstat;

    private readonly ulong[] allowed = AllowedCpus();

    public static bool IsAvailable => Environment.Is64BitProcess && File.Exists("/proc/thread-self/schedstat");

    // The JIT's queue is visible here, so this only gives rarely called code a chance to be promoted.
    public override double JitQuietNanoseconds => 8e6;

    public override bool SeesQueueing => true;

    public override int CurrentCpu => sched_getcpu();

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override long QueuedNanoseconds()
    {
        if (ownSchedstat <= 0)
        {
            fixed (byte* path = "/proc/thread-self/schedstat"u8)
            {
                ownSchedstat = open(path, CloseOnExec);
            }
        }

        return ReadQueued(ownSchedstat);
    }

    // Workers run with a background-worker timeout of 0, so the JIT's thread exists exactly while it has work.
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override bool IsJitBusy()
    {
        fixed (byte* path = "/proc/self/task"u8, comm = "comm"u8)
        {
            var threads = opendir(path);
            if (threads == null)
            {
                return false;
            }

            var found = false;
            for (var entry = readdir(threads); entry != null && !found; entry = readdir(threads))
            {
                // A thread that has just ended has no such file, and -1 reads as empty.
                var thread = openat(dirfd(threads), entry + NameOffsetInDirectoryEntry, CloseOnExec);
                var name = openat(thread, comm, CloseOnExec);
                found = StartsWith(name, ".NET Tiered"u8);
                _ = close(name);
                _ = close(thread);
            }

            _ = closedir(threads);
            return found;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override void Nap() => _ = usleep(1000);

    public override bool MayJitBeStarved() => false;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override (long Own, long Others) CpuNanoseconds()
    {
        var own = Read(ThreadCpuClock);
        return (own, Read(ProcessCpuClock) - own);

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        static long Read(int clock)
        {
            var time = stackalloc long[2];
            return clock_gettime(clock, time) == 0 ? (time[0] * 1_000_000_000) + time[1] : 0;
        }
    }

    public override void Pin(int cpu)
    {
        var only = new ulong[MaskWords];
        if (cpu is >= 0 and < MaskWords * 64)
        {
            only[cpu / 64] = 1UL << (cpu % 64);
        }

        Allow(cpu < 0 ? allowed : only);
    }

    public override void Leave(int cpu)
    {
        if (cpu is >= 0 and < MaskWords * 64 && cpu == CurrentCpu)
        {
            Span<ulong> others = stackalloc ulong[MaskWords];
            allowed.CopyTo(others);
            others[cpu / 64] &= ~(1UL << (cpu % 64));
            Allow(others);
            Allow(allowed);
        }
    }

    private static ulong[] AllowedCpus()
    {
        var mask = new ulong[MaskWords];
        fixed (ulong* words = mask)
        {
            _ = sched_getaffinity(0, MaskWords * sizeof(ulong), words);
        }

        return mask;
    }

    /// <summary>Best effort: without it, measurements are only noisier.</summary>
    private static void Allow(ReadOnlySpan<ulong> cpus)
    {
        fixed (ulong* words = cpus)
        {
            _ = sched_setaffinity(0, MaskWords * sizeof(ulong), words);
        }
    }

    /// <summary>The second field of a schedstat file.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static long ReadQueued(int file)
    {
        const int Size = 96;
        var text = stackalloc byte[Size];
        var length = pread(file, text, Size, 0);
        var (value, field) = (0L, 0);
        for (var i = 0; i < length && field < 2; i++)
        {
            field += text[i] == ' ' ? 1 : 0;
            value = field == 1 && text[i] != ' ' ? (value * 10) + (text[i] - '0') : value;
        }

        return value;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static bool StartsWith(int file, ReadOnlySpan<byte> prefix)
    {
        var name = stackalloc byte[prefix.Length];
        var length = pread(file, name, prefix.Length, 0);
        var same = 0;
        while (same < length && name[same] == prefix[same])
        {
            same++;
        }

        return same == prefix.Length;
    }

    [DllImport("libc")] private static extern int open(byte* path, int flags);
    [DllImport("libc")] private static extern int openat(int directory, byte* path, int flags);
    [DllImport("libc")] private static extern nint pread(int file, byte* buffer, nint count, long offset);
    [DllImport("libc")] private static extern int close(int file);
    [DllImport("libc")] private static extern void* opendir(byte* path);
    [DllImport("libc")] private static extern byte* readdir(void* directory);
    [DllImport("libc")] private static extern int dirfd(void* directory);
    [DllImport("libc")] private static extern int closedir(void* directory);
    [DllImport("libc")] private static extern int clock_gettime(int clock, long* time);
    [DllImport("libc")] private static extern int usleep(uint microseconds);
    [DllImport("libc")] private static extern int sched_getcpu();
    [DllImport("libc")] private static extern int sched_getaffinity(int thread, nint size, ulong* mask);
    [DllImport("libc")] private static extern int sched_setaffinity(int thread, nint size, ulong* mask);
}
