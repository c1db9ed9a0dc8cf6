using System.Globalization;

namespace PerfTest.Benchmarks.Cost;

/// <summary>A file in which the measured processes note their working set.</summary>
internal sealed class MemoryLog(UserRepository repository)
{
    private readonly string path = repository.Beside($"memory-{Guid.NewGuid():N}");

    public string Variable => $"MEMORY_LOG={path}";

    public double[] Megabytes() => [.. File.ReadLines(path).Select(line => double.Parse(line, CultureInfo.InvariantCulture) / (1 << 20))];
}
