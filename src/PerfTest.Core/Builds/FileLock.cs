namespace PerfTest.Builds;

/// <summary>A lock between processes and threads, which the operating system frees when its holder dies.</summary>
internal static class FileLock
{
    private static readonly TimeSpan RetryInterval = TimeSpan.FromMilliseconds(50);

    /// <summary>An hour, which is twice as long as a build may take.</summary>
    private const int MostRetries = 72_000;

    /// <summary>A shared lock can have many holders, and keeps out only those who want it alone.</summary>
    public static IDisposable? TryTake(string path, bool shared = false)
    {
        try
        {
            return File.OpenHandle(path, FileMode.OpenOrCreate, shared ? FileAccess.Read : FileAccess.ReadWrite, shared ? FileShare.Read : FileShare.None);
        }
        catch (IOException error) when (IsHeld(error))
        {
            return null;
        }
    }

    public static IDisposable Take(string path, CancellationToken cancellation) => Take(path, shared: false, cancellation);

    public static IDisposable Take(string path, bool shared, CancellationToken cancellation)
    {
        for (var retry = 0; retry < MostRetries; retry++)
        {
            cancellation.ThrowIfCancellationRequested();
            if (TryTake(path, shared) is { } held)
            {
                return held;
            }

            cancellation.WaitHandle.WaitOne(RetryInterval);
        }

        throw new IOException($"Another process has held {path} for an hour. Look for a test run that is suspended.");
    }

    // ERROR_SHARING_VIOLATION, or EWOULDBLOCK as Linux and the BSDs number it. A full disk must not be waited for.
    public static bool IsHeld(IOException error) =>
        error.HResult == (OperatingSystem.IsWindows() ? unchecked((int)0x80070020) : OperatingSystem.IsLinux() ? 11 : 35);
}
