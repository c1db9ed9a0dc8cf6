using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

/// <summary>A temporary folder for repositories and caches, with a name that needs quoting.</summary>
internal sealed class Sandbox : IDisposable
{
    private readonly string home = Directory.CreateTempSubdirectory("perftest O'Brien (é) ").FullName;

    public string PathOf(string path) => Path.GetFullPath(path, home);

    public string NewPath() => PathOf(Guid.NewGuid().ToString("N")[..8]);

    public string Write(string path, string text = "")
    {
        Directory.CreateDirectory(Path.GetDirectoryName(PathOf(path))!);
        File.WriteAllText(PathOf(path), text);
        return PathOf(path);
    }

    public void Dispose() => Folders.TryDelete(home);
}
