namespace PerfTest.Builds;

/// <summary>Finds the commit whose code a baseline accepted.</summary>
internal sealed class BaselineHistory(BuildCache cache)
{
    public const string FetchHistory = "Run `git fetch --unshallow`; in CI, check out with `fetch-depth: 0` (GitHub Actions) or `fetchDepth: 0` (Azure Pipelines).";

    private readonly Dictionary<string, bool> ancestors = [];
    private string? head;

    public string Find(Git git, ReferenceIdentity identity, string baselineFile)
    {
        head ??= git.Resolve("HEAD") ?? throw NotCommitted(git, baselineFile);

        // An answer holds while it is an ancestor of HEAD. The HEAD at which it was last given is
        // recent, and usually proves that without a walk through the whole history.
        var memo = Path.Combine(cache.Memos, ShortHash.Of("origin", identity.Build, identity.Commit ?? ""));
        var known = File.Exists(memo) ? File.ReadAllText(memo).Split(' ') : [];
        var origin = known is [var commit, var foundAt] && known.All(hash => ShortHash.IsHex(hash, 40)) && (IsAncestor(git, foundAt) || IsAncestor(git, commit)) ? commit
            : identity.Commit is { } recorded && IsAncestor(git, recorded) ? recorded
            : Introduction(git, identity.Build) ?? throw NotCommitted(git, baselineFile);

        if (!known.SequenceEqual([origin, head]))
        {
            AtomicFile.Write(memo, $"{origin} {head}");
        }

        return origin;
    }

    private bool IsAncestor(Git git, string commit) =>
        ancestors.TryGetValue(commit, out var answer) ? answer : ancestors[commit] = git.IsAncestor(commit, head!);

    /// <summary>The oldest commit that holds the hash, followed back through every move of the files that hold it.</summary>
    private string? Introduction(Git git, string hash)
    {
        string? oldest = null;
        var earlier = new Queue<string>([head!]);
        while (earlier.TryDequeue(out var revision))
        {
            if (FoldersHolding(git, hash, revision) is not [_, ..] folders)
            {
                continue;
            }

            // -m, because a baseline may be recorded while a merge is being resolved.
            oldest = Git.Split(git.Run(["log", "-m", "-s", "--topo-order", "--no-renames", "--no-textconv", "--format=%H", "-S" + hash, revision, "--", .. folders]))[^1];
            earlier = new(Parents(git, oldest));
        }

        return oldest;
    }

    private static string[] FoldersHolding(Git git, string hash, string revision)
    {
        // grep reports a file that it cannot read, but may still exit as if nothing matched.
        var found = git.Try("grep", "-l", "-z", "-F", hash, revision, "--", "*.json");
        return found.ExitCode > 1 || found.Error.Contains("error:", StringComparison.Ordinal)
            ? throw git.Failure(found)
            : [.. Git.Split(found.Output, '\0').Select(match => match[(revision.Length + 1)..]).Select(FolderOrFile).Distinct()];

        static string FolderOrFile(string file) => ":(literal)" + (file.LastIndexOf('/') is > 0 and var slash ? file[..slash] : file);
    }

    private static string[] Parents(Git git, string commit)
    {
        var parents = Git.Split(git.Run("rev-parse", commit + "^@"));

        // At the edge of a shallow clone every file looks new. Only the raw object admits to a parent.
        return parents.Length == 0 && git.Run("cat-file", "commit", commit).Split('\n')[1].StartsWith("parent ", StringComparison.Ordinal)
            ? throw Shallow()
            : parents;
    }

    private static BuildUnavailableException Shallow() => new($"This clone is shallow, and the code that the baseline accepted lies beyond its history. {FetchHistory}");

    private static BuildUnavailableException NotCommitted(Git git, string baselineFile) => new(
        $"The accepted build is not in this machine's cache, and {Path.GetRelativePath(git.Directory, baselineFile)} is not committed to this repository as it stands. " +
        "Commit it together with the code that it was recorded from, or record it again with PERFTEST_UPDATE=all.");
}
