using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

/// <summary>A real git repository. Its project copies <c>code.txt</c> to the output, which shows what a build was made from.</summary>
internal sealed class Repository(Sandbox sandbox, string root)
{
    public const string ProjectFile = "tests/Shop.Tests/Shop.Tests.csproj";
    public const string Baseline = "baselines/Shop.Tests/net11.0/Cart.Total.json";
    public const string Hash = "0123456789abcdef";

    private static readonly Dictionary<string, string> Plain = new()
    {
        ["GIT_CONFIG_GLOBAL"] = "/dev/null",
        ["GIT_CONFIG_NOSYSTEM"] = "1",
        ["GIT_AUTHOR_NAME"] = "Test",
        ["GIT_AUTHOR_EMAIL"] = "test@example.invalid",
        ["GIT_COMMITTER_NAME"] = "Test",
        ["GIT_COMMITTER_EMAIL"] = "test@example.invalid",
        ["GIT_ALLOW_PROTOCOL"] = "file",
    };

    public string Root => root;

    public Git Reader => new(root, CancellationToken.None);

    public Build Host => new(PathOf("tests/Shop.Tests/bin/Debug/net11.0"), "Shop.Tests");

    public static Repository Create(Sandbox sandbox, string name = "my shop, 100%", params string[] options)
    {
        var repository = new Repository(sandbox, Directory.CreateDirectory(sandbox.PathOf(name)).FullName);
        repository.Git(["init", "--initial-branch=main", .. options]);
        repository.Write(".gitignore", "bin/\nobj/\nfeed/\n");
        repository.WriteProject();
        repository.Commit("Start", "first");
        return repository;
    }

    public static string CodeOf(BuildSearch search)
    {
        Assert.True(search.Build is not null, search.Description);
        return File.ReadAllText(Path.Combine(search.Build.Directory, "code.txt"));
    }

    public string PathOf(string path) => Path.GetFullPath(path, root);

    public void Write(string path, string text) => sandbox.Write(PathOf(path), text);

    public void WriteProject(string extra = "", string path = ProjectFile) => Write(path, $"""
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup><TargetFramework>net11.0</TargetFramework><NuGetAudit>false</NuGetAudit></PropertyGroup>
          <ItemGroup><None Include="../../code.txt" Link="code.txt" CopyToOutputDirectory="Always" /></ItemGroup>
          {extra}
        </Project>
        """);

    public void Record(string hash = Hash, string path = Baseline) => Write(path, $$"""{ "reference": { "build": "{{hash}}" } }""");

    public string Commit(string subject, string? code = null)
    {
        if (code is not null)
        {
            Write("code.txt", code);
        }

        Git("add", "--all");
        Git("commit", "--allow-empty", "--message", subject);
        return Git("rev-parse", "HEAD");
    }

    public Repository Clone(params string[] options)
    {
        var clone = new Repository(sandbox, sandbox.NewPath());
        Git(["clone", "--no-local", .. options, root, clone.Root]);
        return clone;
    }

    public BuildProvider Provider(string? cache = null)
    {
        Directory.CreateDirectory(Host.Directory);
        return new(new TestProject(Host, "net11.0"), cache ?? sandbox.NewPath(), PathOf("baselines"));
    }

    public string Git(params string[] arguments) => Run("git", arguments);

    public string Dotnet(params string[] arguments) => Run("dotnet", [.. arguments, "-nodeReuse:false"]);

    /// <summary>Every file, those of git included, with its content and date.</summary>
    public List<string> Snapshot() =>
        [.. Folders.FilesOf(root).Select(file => $"{file.Key} {ShortHash.OfFile(file.Value.FullName)} {file.Value.LastWriteTimeUtc.Ticks}").Order(StringComparer.Ordinal)];

    private string Run(string program, string[] arguments)
    {
        var result = Tool.Run(program, root, arguments, Plain, CancellationToken.None);
        Assert.True(result.Succeeded, result.Output + result.Error);
        return result.Output.Trim();
    }
}
