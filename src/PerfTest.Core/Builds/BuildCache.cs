using System.Globalization;
using PerfTest.Platforms;

namespace PerfTest.Builds;

/// <summary>
/// Finished builds by key, in a folder that only its user can enter. An entry appears and disappears by
/// one rename, so no process sees half of one.
/// </summary>
internal sealed class BuildCache(string directory, long sizeLimitInBytes = 2L << 30)
{
    public const string OwnFolderName = "perftest-v1";

    private const string FilesName = "files";

    // Holds the size of the entry's files. Its date is that of the last use.
    private const string StampName = "size";

    private static readonly TimeSpan UnusedLimit = TimeSpan.FromDays(30);

    // A test may have found the entry and still be waiting for its turn to measure.
    private static readonly TimeSpan MayBeInUse = TimeSpan.FromHours(1);

    // The user may name a folder that holds other things. Only this part of it is ever changed.
    private readonly Lazy<string> root = new(() => Prepare(Path.Combine(Path.GetFullPath(directory), OwnFolderName)), LazyThreadSafetyMode.PublicationOnly);

    public static string DefaultDirectory => Path.Combine(UserCacheFolder(), "perftest");

    /// <summary>A folder of small files, which expire like builds.</summary>
    public string Memos => Folder("memos");

    public string Folder(string name) => PrivateFolder.Own(Path.Combine(root.Value, name));

    public WorkFolder CreateWorkFolder() => WorkFolder.CreateIn(Folder("work"));

    /// <summary>Keys share 256 lock files, so these need no tidying. Hold only one at a time.</summary>
    public IDisposable Lock(string key, CancellationToken cancellation) => FileLock.Take(Path.Combine(Folder("locks"), key[..2]), cancellation);

    /// <summary>The folder of the entry's files. An entry that has lost some of them counts as absent.</summary>
    public string? Find(string key)
    {
        var entry = Path.Combine(Folder("builds"), key);
        var files = Path.Combine(entry, FilesName);
        if (!Directory.Exists(files) || StatedSize(entry) != SizeOf(files))
        {
            return null;
        }

        File.SetLastWriteTimeUtc(Path.Combine(entry, StampName), DateTime.UtcNow);
        return PrivateFolder.Own(files);
    }

    /// <summary>Moves a folder out of a work folder into the cache. The caller sees to it that nobody adds the same key meanwhile.</summary>
    public string Add(string key, string files)
    {
        using var work = CreateWorkFolder();
        var fresh = Directory.CreateDirectory(Path.Combine(work.Location, "entry")).FullName;
        File.WriteAllText(Path.Combine(fresh, StampName), SizeOf(files).ToString(CultureInfo.InvariantCulture));
        Folders.Move(files, Path.Combine(fresh, FilesName));

        var entry = Path.Combine(Folder("builds"), key);
        Remove(entry);
        Folders.Move(fresh, entry);
        try
        {
            Trim();
        }
        catch (Exception error) when (Folders.IsFileError(error))
        {
            // Windows will not move a folder while a file in it is open. The next addition tries again.
        }

        return Path.Combine(entry, FilesName);
    }

    private void Trim()
    {
        using var trimming = FileLock.TryTake(Path.Combine(Folder("locks"), "trim"));
        if (trimming is null)
        {
            return;
        }

        WorkFolder.RemoveAbandoned(Folder("work"));
        var kept = 0L;
        var entries = Directory.GetDirectories(Folder("builds")).Select(entry => (entry, Unused: Age(Path.Combine(entry, StampName))));
        foreach (var (entry, unused) in entries.OrderBy(pair => pair.Unused))
        {
            kept += StatedSize(entry) ?? 0;
            if (unused > UnusedLimit || (kept > sizeLimitInBytes && unused > MayBeInUse))
            {
                Remove(entry);
            }
        }

        Directory.GetFiles(Memos).Where(memo => Age(memo) > UnusedLimit).ToList().ForEach(File.Delete);
        Directory.GetDirectories(Folder("copies")).Where(copy => Age(copy) > UnusedLimit).ToList().ForEach(Remove);
    }

    private void Remove(string folder)
    {
        if (Directory.Exists(folder))
        {
            using var work = CreateWorkFolder();
            Directory.Move(folder, Path.Combine(work.Location, "removed"));
        }
    }

    private static TimeSpan Age(string path) => DateTime.UtcNow - File.GetLastWriteTimeUtc(path);

    private static long SizeOf(string files) => Folders.FilesOf(files).Values.Sum(file => file.Length);

    private static long? StatedSize(string entry) =>
        Path.Combine(entry, StampName) is var stamp && File.Exists(stamp) && long.TryParse(File.ReadAllText(stamp), CultureInfo.InvariantCulture, out var size) ? size : null;

    private static string Prepare(string root)
    {
        PrivateFolder.Claim(root);

        // CI systems like their caches inside the working tree.
        var ignore = Path.Combine(root, ".gitignore");
        if (!File.Exists(ignore))
        {
            AtomicFile.Write(ignore, "*\n");
        }

        return root;
    }

    private static string UserCacheFolder()
    {
        if (OperatingSystem.IsWindows())
        {
            return Environment.GetFolderPath(Environment.SpecialFolder.LocalApplicationData);
        }

        var home = Environment.GetFolderPath(Environment.SpecialFolder.UserProfile, Environment.SpecialFolderOption.DoNotVerify);
        return OperatingSystem.IsMacOS() ? Path.Combine(home, "Library", "Caches")
            : Environment.GetEnvironmentVariable("XDG_CACHE_HOME") is ['/', ..] chosen ? chosen
            : Path.Combine(home, ".cache");
    }
}
