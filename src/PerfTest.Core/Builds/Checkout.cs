namespace PerfTest.Builds;

/// <summary>
/// Writes a commit into a repository of its own that borrows the user's objects. Versioning tools find
/// history and tags there, and unlike <c>git worktree</c> it leaves no trace in the user's repository.
/// </summary>
internal static class Checkout
{
    private const string SubmoduleMode = "160000";

    // The SDK looks for these in every parent folder, and the cache may lie inside today's working tree.
    private static readonly Dictionary<string, string> Fence = new()
    {
        ["Directory.Build.props"] = "<Project />",
        ["Directory.Build.targets"] = "<Project />",
        ["Directory.Packages.props"] = "<Project />",
        ["Directory.Build.rsp"] = "",
        [".editorconfig"] = "root = true",
        ["global.json"] = "{}",
    };

    public static string RootIn(string workFolder) => Path.Combine(workFolder, "src");

    /// <returns>The submodules that this clone could not supply.</returns>
    public static List<string> Create(Git source, string commit, string workFolder)
    {
        foreach (var (name, text) in Fence)
        {
            File.WriteAllText(Path.Combine(workFolder, name), text);
        }

        var root = RootIn(workFolder);
        var missing = new List<string>();
        Write(source, commit, root, missing);
        return [.. missing.Select(folder => Path.GetRelativePath(root, folder))];
    }

    private static void Write(Git source, string commit, string folder, List<string> missing)
    {
        var store = Path.GetFullPath(source.Run("rev-parse", "--git-common-dir"), source.Directory);
        var copy = source.In(Directory.CreateDirectory(folder).FullName);
        copy.Run("init", "--quiet", "--template=", "--object-format=" + (commit.Length == 40 ? "sha1" : "sha256"));

        var own = Path.Combine(folder, ".git");
        File.WriteAllText(Path.Combine(own, "objects", "info", "alternates"), Path.Combine(store, "objects").Replace(Path.DirectorySeparatorChar, '/') + "\n");
        var refs = source.Run("for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes", "refs/tags");
        File.WriteAllText(Path.Combine(own, "packed-refs"), refs.Length == 0 ? "" : refs + "\n");
        if (File.Exists(Path.Combine(store, "shallow")))
        {
            File.Copy(Path.Combine(store, "shallow"), Path.Combine(own, "shallow"), overwrite: true);
        }

        // Unlike checkout, reset fails when it cannot write a file.
        File.WriteAllText(Path.Combine(own, "HEAD"), commit + "\n");
        if (copy.Try("reset", "--quiet", "--hard", commit) is { Succeeded: false } failed)
        {
            throw source.Failure(failed);
        }

        if (Directory.Exists(Path.Combine(store, "lfs")))
        {
            // Uses only what is downloaded already. A pointer that reaches the build's output is refused there.
            // LFS insists on its filter, which CI services configure only in the user's clone.
            string[] settings = ["lfs.storage=" + Path.Combine(store, "lfs"), "filter.lfs.clean=git-lfs clean -- %f", "filter.lfs.process=git-lfs filter-process"];
            copy.Try([.. settings.SelectMany(setting => new[] { "-c", setting }), "lfs", "checkout"]);
        }

        if (File.Exists(Path.Combine(folder, ".gitmodules")))
        {
            WriteSubmodules(source, store, copy, missing);
        }
    }

    private static void WriteSubmodules(Git source, string store, Git copy, List<string> missing)
    {
        // Each is "submodule.<name>.path\n<path>". The store of one that has since moved or gone is still under its name.
        var names = Git.Split(copy.Try("config", "-z", "--file", ".gitmodules", "--get-regexp", @"^submodule\..*\.path$").Output, '\0')
            .Select(setting => setting.Split('\n'))
            .ToLookup(setting => setting[^1], setting => setting[0]["submodule.".Length..^".path".Length]);

        // Each is "<mode> <object> <stage>\t<path>".
        foreach (var entry in Git.Split(copy.Run("ls-files", "--stage", "-z"), '\0').Where(entry => entry.StartsWith(SubmoduleMode, StringComparison.Ordinal)))
        {
            var (commit, path) = (entry.Split(' ')[1], entry.Split('\t', 2)[1]);
            var holder = names[path].Select(name => source.InStore(Path.Combine(store, "modules", name)))
                .Prepend(source.In(Path.Combine(source.Directory, path)))
                .FirstOrDefault(git => Directory.Exists(git.Directory) && git.Try("cat-file", "-e", commit).Succeeded);
            var folder = Path.Combine(copy.Directory, path);
            if (holder is null)
            {
                missing.Add(folder);
            }
            else
            {
                Write(holder, commit, folder, missing);
            }
        }
    }
}
