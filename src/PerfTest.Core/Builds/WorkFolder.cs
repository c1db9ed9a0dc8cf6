namespace PerfTest.Builds;

/// <summary>A temporary folder in the cache. A lock beside it tells one in use from one whose process was killed.</summary>
internal sealed class WorkFolder : IDisposable
{
    private const string LockExtension = ".lock";
    private readonly IDisposable held;

    private WorkFolder(string location, IDisposable held) => (Location, this.held) = (location, held);

    public string Location { get; }

    public static WorkFolder CreateIn(string parent)
    {
        var location = Path.Combine(parent, Guid.NewGuid().ToString("N")[..8]);
        var folder = new WorkFolder(location, FileLock.Take(location + LockExtension, CancellationToken.None));
        Directory.CreateDirectory(location);
        return folder;
    }

    public static void RemoveAbandoned(string parent)
    {
        foreach (var location in Directory.GetDirectories(parent))
        {
            if (FileLock.TryTake(location + LockExtension) is { } held)
            {
                new WorkFolder(location, held).Dispose();
            }
        }
    }

    public void Dispose()
    {
        Folders.TryDelete(Location);
        held.Dispose();
        try
        {
            File.Delete(Location + LockExtension);
        }
        catch (Exception error) when (Folders.IsFileError(error))
        {
            // Another sweep has just taken the lock, and deletes it in turn.
        }
    }
}
