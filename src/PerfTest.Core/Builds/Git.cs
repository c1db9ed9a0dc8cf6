namespace PerfTest.Builds;

/// <summary>Runs git in one folder: offline, without hooks, and without refreshing the index.</summary>
internal sealed class Git(string directory, CancellationToken cancellation, params string[] options)
{
    private static readonly string[] Settings =
        ["core.hooksPath=/dev/null", "core.fsmonitor=false", "core.longpaths=true", "log.showSignature=false", "log.follow=false", "log.showRoot=true", "color.ui=false", "color.grep=false", "submodule.recurse=false"];

    private static readonly Dictionary<string, string> Variables = new()
    {
        // No transport has this name, which also stops the lazy fetches of a partial clone in older versions.
        ["GIT_ALLOW_PROTOCOL"] = "none",
        ["GIT_NO_LAZY_FETCH"] = "1",
        ["GIT_LFS_SKIP_SMUDGE"] = "1",
        ["GIT_TERMINAL_PROMPT"] = "0",
        ["GIT_OPTIONAL_LOCKS"] = "0",
        ["GIT_DEFAULT_REF_FORMAT"] = "files",
    };

    public string Directory => directory;

    /// <summary>In a linked worktree or a submodule, .git is a file.</summary>
    public static bool IsRoot(string folder) => Path.Exists(Path.Combine(folder, ".git"));

    public Git In(string other) => new(other, cancellation);

    /// <summary>For the store of a submodule, whose settings may name a working tree that is gone.</summary>
    public Git InStore(string store) => new(store, cancellation, "--git-dir=.", "--work-tree=.");

    public ToolResult Try(params string[] arguments) =>
        Tool.Run("git", directory, [.. options, .. Settings.SelectMany(setting => new[] { "-c", setting }), .. arguments], Variables, cancellation);

    public string Run(params string[] arguments) => Try(arguments) is var result && result.Succeeded ? result.Output.TrimEnd('\n') : throw Failure(result);

    public static string[] Split(string output, char separator = '\n') => output.TrimEnd('\n').Split(separator, StringSplitOptions.RemoveEmptyEntries);

    /// <summary>The full hash, or null when the revision names no commit here.</summary>
    public string? Resolve(string revision) => Try("rev-parse", "--verify", "--quiet", "--end-of-options", revision) switch
    {
        // Peeled in a second step, because a search such as ":/text" would take the suffix for more text.
        { Succeeded: true } named when ShortHash.IsHex(named.Output.Trim(), 40) =>
            Try("rev-parse", "--verify", "--quiet", named.Output.Trim() + "^{commit}") is { Succeeded: true } commit ? commit.Output.Trim() : null,
        _ => Try("rev-parse", "--git-dir") is { Succeeded: false } unreadable ? throw Failure(unreadable) : null,
    };

    public bool IsAncestor(string commit, string of) => commit == of || Try("merge-base", "--is-ancestor", commit, of).Succeeded;

    public bool IsShallow() => Run("rev-parse", "--is-shallow-repository") == "true";

    /// <summary>Such as <c>3f2a91c "Speed up the tokenizer"</c>.</summary>
    public string Describe(string commit) =>
        Try("log", "-1", "--encoding=UTF-8", "--format=%s", commit, "--") is { Succeeded: true } subject
            ? $"{commit[..7]} \"{string.Concat(subject.Output.Where(letter => !char.IsControl(letter)))}\""
            : commit[..7];

    public BuildUnavailableException Failure(ToolResult result) => new(
        Try("config", "--get-regexp", @"^remote\..*\.promisor$").Succeeded
            ? "This partial clone lacks files of the reference, and PerfTest never fetches. Clone without --filter (in CI, remove the checkout's filter and sparse-checkout options)."
            : $"git failed in {directory}:\n{result.Error.Trim()}\nFix what it reports and run the tests again.");
}
