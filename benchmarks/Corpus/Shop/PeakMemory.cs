using System.Diagnostics;

namespace Shop;

public static class PeakMemory
{
    /// <summary>Adds the largest working set that this process has had to the file that the benchmark names.</summary>
    public static void Note()
    {
        using var process = Process.GetCurrentProcess();
        File.AppendAllLines(Environment.GetEnvironmentVariable("MEMORY_LOG")!, [$"{process.PeakWorkingSet64}"]);
    }
}
