using System.Diagnostics;
using System.Runtime.InteropServices;

namespace PerfTest.Builds;

/// <summary>The test project as it was at a commit: from the cache, or else built into it.</summary>
internal sealed class RevisionBuilds(TestProject project, BuildCache cache)
{
    // The specification of Git LFS keeps pointer files under this size.
    private const int LargestPointer = 1024;

    private static readonly TimeSpan WorthMentioning = TimeSpan.FromSeconds(1);

    private readonly Dictionary<string, string> descriptions = [];
    private readonly Dictionary<string, BuildUnavailableException> failures = [];

    private string ProjectPath => Path.GetRelativePath(project.Root!, project.ProjectFile!);

    public BuildSearch? Cached(Git git, string commit) =>
        cache.Find(Key(commit)) is { } folder && SourcePaths.AreValid(folder) ? new(new(folder, project.AssemblyName), Describe(git, commit)) : null;

    public BuildSearch Get(Git git, string commit, CancellationToken cancellation)
    {
        if (failures.TryGetValue(commit, out var failure))
        {
            throw failure;
        }

        if (Cached(git, commit) is { } cached)
        {
            return cached;
        }

        var waiting = Stopwatch.StartNew();
        using var checkout = new SharedCheckout(cache, ShortHash.Of(commit), cancellation);
        try
        {
            List<string> notes = waiting.Elapsed > WorthMentioning ? [$"Waited {ReleaseBuild.Seconds(waiting.Elapsed)} while another test run was building."] : [];
            if (Cached(git, commit) is null)
            {
                notes.Add(BuildIntoCache(git, commit, checkout, cancellation));
            }

            return Cached(git, commit)! with { Notes = notes };
        }
        catch (BuildUnavailableException error)
        {
            failures[commit] = error;
            throw;
        }
    }

    private string BuildIntoCache(Git git, string commit, SharedCheckout checkout, CancellationToken cancellation)
    {
        var clock = Stopwatch.StartNew();
        using var work = cache.CreateWorkFolder();
        checkout.Prepare(git, commit);
        var (root, missingSubmodules) = (checkout.Root, checkout.MissingSubmodules);
        var checkingOut = clock.Elapsed;

        var projectFile = File.Exists(Path.Combine(root, ProjectPath)) ? Path.Combine(root, ProjectPath)
            : ProjectLocator.Under(root, project.AssemblyName, Path.GetFileNameWithoutExtension(ProjectPath)) ?? throw NoProject(git, commit);
        var output = new Build(Path.Combine(work.Location, "out"), project.AssemblyName);
        var result = new ReleaseBuild(project, cache).OfCheckout(root, projectFile, output.Directory, cancellation);
        checkout.PassOn();
        if (!result.Succeeded)
        {
            var fix = missingSubmodules.Count > 0
                ? $"This clone lacks that revision of the submodule {string.Join(", ", missingSubmodules)}. Fetch it with `git submodule update --init --recursive`, without --depth."
                : "Restore what that revision needs, or move on from it: record again with PERFTEST_UPDATE=all, or name a later revision in PERFTEST_AGAINST.";
            var errors = ReleaseBuild.Errors(result).Replace(root + Path.DirectorySeparatorChar, "", StringComparison.Ordinal);
            throw new BuildUnavailableException($"{Describe(git, commit)} does not build:\n{errors}\n{fix}");
        }

        if (!File.Exists(output.AssemblyPath))
        {
            throw NoProject(git, commit);
        }

        if (Folders.FilesOf(output.Directory).Values.FirstOrDefault(IsLfsPointer) is { } pointer)
        {
            throw new BuildUnavailableException($"This clone lacks the Git LFS content of {pointer.Name} at {Describe(git, commit)}. Run `git lfs fetch origin {commit}`.");
        }

        SourcePaths.Redirect(output.Directory, root, project.Root!);
        cache.Add(Key(commit), output.Directory);
        return $"Built {commit[..7]} from git history into the cache: {ReleaseBuild.Seconds(checkingOut)} to check out, {ReleaseBuild.Seconds(clock.Elapsed - checkingOut)} to restore and compile.";
    }

    // Data that today's build also holds only as a pointer is the same to both sides.
    private bool IsLfsPointer(FileInfo file) =>
        IsPointerText(file) && !Folders.FilesOf(project.Host.Directory).Values.Any(today => today.Name == file.Name && IsPointerText(today));

    private static bool IsPointerText(FileInfo file) =>
        file.Length < LargestPointer && File.ReadAllText(file.FullName).StartsWith("version https://git-lfs.github.com/spec/", StringComparison.Ordinal);

    private BuildUnavailableException NoProject(Git git, string commit) =>
        new($"{Describe(git, commit)} has no project that builds {project.AssemblyName}. Record again with PERFTEST_UPDATE=all, and commit the baselines together with the project.")
        {
            LacksProject = true,
        };

    private string Describe(Git git, string commit) => descriptions.TryGetValue(commit, out var known) ? known : descriptions[commit] = git.Describe(commit);

    private string Key(string commit) => ShortHash.Of(commit, ProjectPath, project.AssemblyName, project.TargetFramework, RuntimeInformation.RuntimeIdentifier);
}
