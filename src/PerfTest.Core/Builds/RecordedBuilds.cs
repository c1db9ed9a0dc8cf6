namespace PerfTest.Builds;

/// <summary>Copies of the builds that baselines were recorded from, so the local loop needs neither git nor a compiler.</summary>
/// <param name="project">The project being recorded.</param>
/// <param name="cache">Where the copies are kept.</param>
/// <param name="outputs">Folders that recording itself changes.</param>
internal sealed class RecordedBuilds(TestProject project, BuildCache cache, string[] outputs)
{
    private readonly Dictionary<Build, ReferenceIdentity> added = [];

    public BuildSearch? Find(ReferenceIdentity identity) =>
        cache.Find(Key(identity.Build)) is { } folder
            ? new(new(folder, project.AssemblyName), "the build recorded on this machine") { IsRecordedBuild = true }
            : null;

    /// <summary>Copies a build once, so all the baselines of a run share one identity.</summary>
    public ReferenceIdentity Add(Build build)
    {
        lock (added)
        {
            return added.TryGetValue(build, out var known) ? known : added[build] = new(Store(build), CleanCommit());
        }
    }

    private string Store(Build build)
    {
        using var work = cache.CreateWorkFolder();
        var copy = Path.Combine(work.Location, "copy");
        var contents = new List<string>();
        foreach (var (name, file) in Folders.FilesOf(build.Directory).OrderBy(pair => pair.Key, StringComparer.Ordinal))
        {
            try
            {
                Folders.Copy(file, Path.Combine(copy, name));
                contents.AddRange([name, ShortHash.OfFile(Path.Combine(copy, name))]);
            }
            catch (IOException error) when (error is FileNotFoundException or DirectoryNotFoundException || FileLock.IsHeld(error))
            {
                // Not a product of the build: another test is using the output folder for its own files.
            }
        }

        var hash = ShortHash.Of(contents);
        using var adding = cache.Lock(Key(hash), CancellationToken.None);
        _ = cache.Find(Key(hash)) ?? cache.Add(Key(hash), copy);
        return hash;
    }

    private string? CleanCommit()
    {
        if (project.Root is not { } root || !Git.IsRoot(root))
        {
            return null;
        }

        // A folder that holds the project itself cannot be left out.
        var excluded = outputs.Select(folder => Path.TrimEndingDirectorySeparator(Path.GetFullPath(folder)))
            .Where(folder => Folders.Upwards(folder).Contains(root) && !Folders.Upwards(project.ProjectDirectory!).Contains(folder))
            .Select(folder => ":(exclude,literal)" + Path.GetRelativePath(root, folder).Replace(Path.DirectorySeparatorChar, '/'));
        try
        {
            var git = new Git(root, CancellationToken.None);
            var changes = git.Run(["status", "--porcelain", "--untracked-files=all", "--ignore-submodules=none", "--", ".", ":(exclude,glob)**/TestResults/**", .. excluded]);
            return changes.Length == 0 ? git.Resolve("HEAD") : null;
        }
        catch (BuildUnavailableException)
        {
            // Recording needs no git. The commit that brings in the baseline will stand in.
            return null;
        }
    }

    private string Key(string hash) => ShortHash.Of(hash, project.AssemblyName, project.TargetFramework);
}
