using CliWrap;

namespace PerfTest.Acceptance.Harness;

/// <summary>
/// A user's git repository outside the checkout: the library <c>src/Shop</c> and the test project
/// <c>tests/Shop.Tests</c>, which references the packed PerfTest. Disposing deletes it, with its cache.
/// </summary>
internal sealed class UserRepository : IDisposable
{
    public const string LibraryProject = "src/Shop/Shop.csproj";
    public const string TestProject = "tests/Shop.Tests/Shop.Tests.csproj";

    private readonly DirectoryInfo home = Directory.CreateTempSubdirectory("perftest-");
    private string? restored;
    private string? built;

    private UserRepository(Framework framework, string folder)
    {
        Framework = framework;
        Root = Directory.CreateDirectory(Beside(folder)).FullName;
    }

    public Framework Framework { get; }

    /// <summary>The working tree.</summary>
    public string Root { get; }

    /// <summary><c>PERFTEST_CACHE</c> for every command, unless a variable says otherwise.</summary>
    public string Cache => Beside("cache");

    /// <summary>Writes the projects, without any source file or commit. The usual folder has a space, as many users' paths do.</summary>
    public static async Task<UserRepository> Create(Framework framework, string folder = "my shop")
    {
        await Packages.Pack();
        var repository = new UserRepository(framework, folder);
        foreach (var (path, text) in ProjectFiles.For(framework))
        {
            repository.Write(path, text);
        }

        await repository.Git("init", "--initial-branch=main");
        return repository;
    }

    /// <summary>Another machine's view: a clone with an empty cache. Options go to <c>git clone</c>.</summary>
    public async Task<UserRepository> Clone(params string[] options)
    {
        var clone = new UserRepository(Framework, Path.GetFileName(Root));
        await clone.Git(["clone", .. options, new Uri(Root).AbsoluteUri, "."]);
        return clone;
    }

    public string PathOf(string path) => Path.GetFullPath(path, Root);

    /// <summary>A path outside the working tree that is deleted with it.</summary>
    public string Beside(string name) => Path.Combine(home.FullName, name);

    public string Read(string path) => File.ReadAllText(PathOf(path));

    public void Write(string path, string text)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(PathOf(path))!);
        File.WriteAllText(PathOf(path), text);
    }

    public void Replace(string path, string old, string replacement)
    {
        Assert.Contains(old, Read(path));
        Write(path, Read(path).Replace(old, replacement, StringComparison.Ordinal));
    }

    /// <summary>The text of each file under <c>baselines/</c>, by its path from the root.</summary>
    public SortedDictionary<string, string> Baselines() => new(
        (Directory.Exists(PathOf("baselines")) ? Directory.GetFiles(PathOf("baselines"), "*", SearchOption.AllDirectories) : [])
        .ToDictionary(file => Path.GetRelativePath(Root, file).Replace('\\', '/'), File.ReadAllText), StringComparer.Ordinal);

    /// <summary>A program at the root, with variables as <c>NAME=value</c>. Each repository has a lock of its own, so that stories run side by side.</summary>
    public Command Command(string program, IEnumerable<string> arguments, params string[] variables) =>
        Shell.Command(program, Root, arguments, [$"PERFTEST_CACHE={Cache}", $"PERFTEST_LOCK={home.Name}", .. Framework.Variables, .. variables]);

    public Task<string> Git(params string[] arguments) =>
        Command("git", ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false", .. arguments]).Succeed();

    /// <summary>Commits everything and returns the commit's id.</summary>
    public async Task<string> Commit(string subject)
    {
        await Git("add", "--all");
        await Git("commit", "--allow-empty", "--message", subject);
        return await Git("rev-parse", "HEAD");
    }

    /// <summary><c>dotnet test -c Release</c>, with variables as <c>NAME=value</c>.</summary>
    public Task<TestRun> Test(params string[] variables) => Test(new TestOptions { Variables = variables });

    /// <summary><c>dotnet test</c>. It skips the restore and the build when their inputs are as they were last time.</summary>
    public async Task<TestRun> Test(TestOptions options)
    {
        var results = Beside($"results-{Guid.NewGuid():N}");
        var sources = Checkout.Sources(Root).ToList();
        var projects = Checkout.Fingerprint(sources.Where(file => Path.GetExtension(file) is ".csproj" or ".props" or ".targets" or ".config" or ".json"));
        var build = Checkout.Fingerprint(sources) + options.Configuration + string.Join(' ', options.Arguments.Where(argument => argument.StartsWith("-p:", StringComparison.Ordinal)));
        string[] shortcut = build == built ? ["--no-build"] : projects == restored ? ["--no-restore"] : [];
        string[] target = Framework.UsesTestingPlatform ? ["--project", options.Project, "--report-trx"] : [options.Project, "--logger", "trx", "-m:1"];
        string[] filter = options.Filter is null ? [] : ["--filter", options.Filter];
        string[] arguments = ["test", .. target, "-c", options.Configuration, "--results-directory", results, .. shortcut, .. filter, .. options.Arguments];

        var finished = await Command("dotnet", arguments, options.Variables).Finish();
        var files = Directory.Exists(results) ? Directory.GetFiles(results, "*.trx") : [];
        Assert.True(files.Length > 0, $"No tests ran:\n{finished.Console}");
        (restored, built) = (projects, build);
        return new TestRun(finished.ExitCode, finished.Console, results, [.. files.SelectMany(Trx.Read)]);
    }

    public void Dispose()
    {
        // Git's objects are read-only, which stops Windows from deleting them.
        foreach (var file in home.EnumerateFiles("*", SearchOption.AllDirectories).Where(file => file.IsReadOnly))
        {
            file.IsReadOnly = false;
        }

        home.Delete(recursive: true);
    }
}
