using System.Collections.Concurrent;
using System.Diagnostics;

namespace PerfTest.Builds;

/// <summary>Supplies both sides of a comparison for one test assembly. Safe to call from parallel tests.</summary>
[System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1001", Justification = "A semaphore holds no handle unless one is asked for.")]
internal sealed class BuildProvider
{
    private readonly TestProject project;
    private readonly string cacheDirectory;
    private readonly BuildCache cache;
    private readonly RecordedBuilds recorded;
    private readonly BaselineHistory history;
    private readonly RevisionBuilds revisions;
    private readonly SemaphoreSlim oneSearch = new(1);
    private readonly ConcurrentDictionary<ReferenceIdentity, string> origins = new();
    private readonly ConcurrentDictionary<string, string> resolved = new();
    private volatile BuildSearch? current;

    public BuildProvider(TestProject project, string cacheDirectory, string baselinesDirectory, string? resultsDirectory = null)
    {
        (this.project, this.cacheDirectory) = (project, cacheDirectory);
        cache = new(cacheDirectory);
        recorded = new(project, cache, resultsDirectory is null ? [baselinesDirectory] : [baselinesDirectory, resultsDirectory]);
        history = new(cache);
        revisions = new(project, cache);
    }

    /// <summary>The host's build if it is fit to measure, else an optimised build of the same sources.</summary>
    public BuildSearch Current(CancellationToken cancellation) => current ??= Search(
        () => current ??= BuildInspector.Flaw(project.Host) is { } flaw ? BuildOptimised(flaw, cancellation) : new(project.Host, "the build under test"),
        cancellation);

    /// <summary>Keeps a copy of the build as the reference for baselines that are being recorded.</summary>
    public ReferenceIdentity Accept(Build current) => Guard(() => recorded.Add(current));

    public BuildSearch FindReference(ReferenceIdentity identity, string baselineFile, CancellationToken cancellation) =>
        Search(() => recorded.Find(identity) ?? FromHistory(identity, baselineFile, cancellation), cancellation);

    public BuildSearch AtRevision(string revision, CancellationToken cancellation) => Search(
        () =>
        {
            var git = Repository($"PERFTEST_AGAINST={revision} needs git history", cancellation);
            var commit = resolved.GetOrAdd(revision, _ => git.Resolve(revision) ?? throw new PerfTestException(
                $"PERFTEST_AGAINST={revision} names no commit in this clone. " + (git.IsShallow() ? $"The clone is shallow. {BaselineHistory.FetchHistory}" : "Check the spelling, or fetch it first.")));
            return revisions.Get(git, commit, cancellation);
        },
        cancellation);

    /// <summary>Puts the reference where it runs under the same conditions as the current build. Call it under the measurement lock.</summary>
    public Build Stage(Build reference) => Guard(() => ReferenceStage.Sync(reference, current?.Build ?? project.Host, WritableFolder("perftest-reference")));

    private BuildSearch FromHistory(ReferenceIdentity identity, string baselineFile, CancellationToken cancellation)
    {
        var git = Repository("The accepted build is not in this machine's cache", cancellation);

        // A cached build of the recorded commit needs no history, so it also serves a shallow clone.
        if (identity.Commit is not null && revisions.Cached(git, identity.Commit) is { } cached)
        {
            return cached with { IsRecordedBuild = true };
        }

        var commit = origins.GetOrAdd(identity, _ => history.Find(git, identity, baselineFile));
        return revisions.Get(git, commit, cancellation) with { IsRecordedBuild = commit == identity.Commit };
    }

    private BuildSearch BuildOptimised(string flaw, CancellationToken cancellation)
    {
        const string Fix = "Run `dotnet test -c Release`, without coverage.";
        if (project.Root is null)
        {
            return new(null, $"Nothing can be measured because {flaw}, and the project's sources are not here to build an optimised copy from. {Fix}");
        }

        var clock = Stopwatch.StartNew();
        var copy = project.Host with { Directory = WritableFolder("perftest-optimised") };

        // The test projects of one repository share the intermediate files of their libraries.
        using var building = cache.Lock(ShortHash.Of(project.Root), cancellation);
        var result = new ReleaseBuild(project, cache).OfWorkingTree(copy.Directory, cancellation);
        var problem = !result.Succeeded ? $"does not build:\n{ReleaseBuild.Errors(result)}\n"
            : !File.Exists(copy.AssemblyPath) ? $"has no {project.AssemblyName}.dll. "
            : BuildInspector.Flaw(copy) is { } remaining ? $"is no better: {remaining}. "
            : null;
        return problem is null
            ? new(copy, "an optimised copy") { Notes = [$"Measured an optimised copy, because {flaw}. Building it took {ReleaseBuild.Seconds(clock.Elapsed)}, once for this run."] }
            : new(null, $"Nothing can be measured because {flaw}, and an optimised copy {problem}{Fix}");
    }

    private Git Repository(string need, CancellationToken cancellation) =>
        project.Root is null ? throw new BuildUnavailableException($"{need}, and the sources of {project.AssemblyName} are not here. Run the tests in a git clone of the project.")
        : !Git.IsRoot(project.Root) ? throw new BuildUnavailableException($"{need}, and {project.Root} is not a git repository. Run the tests in a git clone of the project.")
        : new(project.Root, cancellation);

    private string WritableFolder(string name)
    {
        try
        {
            if (project.FolderBesideHost(name) is { } beside)
            {
                Directory.CreateDirectory(beside);
                File.OpenHandle($"{beside}.{Guid.NewGuid():N}", FileMode.CreateNew, FileAccess.Write, options: FileOptions.DeleteOnClose).Dispose();
                return beside;
            }
        }
        catch (Exception error) when (Folders.IsFileError(error))
        {
            // The sources are mounted read-only.
        }

        var own = cache.Folder(Path.Combine("copies", ShortHash.Of(project.Host.AssemblyPath)));
        Directory.SetLastWriteTimeUtc(own, DateTime.UtcNow);
        return Path.Combine(own, name);
    }

    private BuildSearch Search(Func<BuildSearch> search, CancellationToken cancellation)
    {
        oneSearch.Wait(cancellation);
        try
        {
            return Guard(search);
        }
        catch (BuildUnavailableException error)
        {
            return new(null, error.Message) { LacksProject = error.LacksProject };
        }
        finally
        {
            oneSearch.Release();
        }
    }

    private T Guard<T>(Func<T> work)
    {
        try
        {
            return work();
        }
        catch (Exception error) when (Folders.IsFileError(error))
        {
            throw new BuildUnavailableException(
                $"A build could not be read or stored: {error.Message} The cache is {cacheDirectory}; PERFTEST_CACHE can name another folder that you own and that has room.");
        }
    }
}
