using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

/// <summary>Real builds by the SDK. Each checks several things, since each takes seconds.</summary>
public sealed class RebuildTests : IDisposable
{
    private const string Warning = "class Old { void Run() { int unused; } }";
    private readonly Sandbox sandbox = new();
    private readonly Repository shop;

    public RebuildTests() => shop = Repository.Create(sandbox);

    public void Dispose() => sandbox.Dispose();

    [Fact]
    public async Task An_awkward_old_revision_is_built_once_for_all_who_ask_at_the_same_time()
    {
        var log = sandbox.PathOf("builds.log");
        shop.Git("rm", Repository.ProjectFile);
        shop.Write("global.json", """{ "sdk": { "version": "6.0.100", "rollForward": "disable" } }""");
        shop.Write("old/place/Old.cs", Warning);
        shop.WriteProject(path: "old/place/Shop.Tests.csproj", extra: $"""
            <PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors><WarningsAsErrors>CS0168</WarningsAsErrors></PropertyGroup>
            <Target Name="Log" AfterTargets="Build"><WriteLinesToFile File="{log}" Lines="$(Configuration)" /></Target>
            """);
        shop.Record();
        shop.Record("fedcba9876543210", "baselines/Other.json");
        var commit = shop.Commit("Speed up the tokenizer", "accepted");
        shop.Git("rm", "-r", "global.json", "old");
        shop.WriteProject();
        shop.Write("Directory.Build.targets", """<Project><Target Name="Today" BeforeTargets="Build"><Error Text="Today's settings leaked." /></Target></Project>""");
        shop.Commit("Move the project", "slow");
        var cache = shop.PathOf(".cache");

        var searches = await Task.WhenAll(new[] { Repository.Hash, Repository.Hash, "fedcba9876543210" }
            .Select(hash => Task.Run(() => shop.Provider(cache).FindReference(new(hash, null), Repository.Baseline, default))));

        Assert.All(searches, search => Assert.Equal("accepted", Repository.CodeOf(search)));
        Assert.All(searches, search => Assert.Equal($"{commit[..7]} \"Speed up the tokenizer\"", search.Description));
        Assert.Equal(["Release"], File.ReadAllLines(log));
        Assert.Single(searches, search => search.Notes.Any(note => note.Contains("to restore and compile", StringComparison.Ordinal)));
        Assert.False(searches[0].IsRecordedBuild);
        Assert.Equal("", shop.Git("status", "--porcelain"));
        Assert.Empty(Directory.GetFileSystemEntries(new BuildCache(cache).Folder("checkouts")));

        shop.Commit("Later");
        var shallow = shop.Clone("--depth=1");
        Assert.Null(shallow.Provider(cache).FindReference(new(Repository.Hash, null), Repository.Baseline, default).Build);
        Assert.Equal("accepted", Repository.CodeOf(shallow.Provider(cache).FindReference(new(Repository.Hash, commit), Repository.Baseline, default)));

        // The build's source paths lead into a working tree that is now gone.
        Directory.Move(cache, sandbox.PathOf("kept"));
        Folders.TryDelete(shop.Root);
        Assert.Null(shallow.Provider(sandbox.PathOf("kept")).FindReference(new(Repository.Hash, commit), Repository.Baseline, default).Build);
    }

    [Fact]
    public void A_revision_that_does_not_compile_shows_the_compilers_error()
    {
        shop.Write("tests/Shop.Tests/Broken.cs", "class Broken {");
        shop.Commit("Break the build");
        var provider = shop.Provider();

        var search = provider.AtRevision("HEAD", default);

        Assert.Null(search.Build);
        Assert.Contains($"\"Break the build\" does not build:\n  {Path.Combine("tests", "Shop.Tests", "Broken.cs")}(1,15): error CS1513", search.Description);
        Assert.Same(search.Description, provider.AtRevision("main", default).Description);
    }

    [Fact, Trait("Run", "Thorough")]
    public void A_package_from_a_feed_that_git_does_not_hold_is_restored()
    {
        shop.Write("nuget.config", """
            <configuration>
              <config><add key="globalPackagesFolder" value="obj/packages" /></config>
              <packageSources><clear /><add key="local" value="feed" /></packageSources>
            </configuration>
            """);
        Directory.CreateDirectory(shop.PathOf("feed"));
        sandbox.Write("package/Local.nuspec", "<package><metadata><id>Local</id><version>1.0.0</version><authors>-</authors><description>-</description></metadata></package>");
        System.IO.Compression.ZipFile.CreateFromDirectory(sandbox.PathOf("package"), shop.PathOf("feed/Local.1.0.0.nupkg"));
        shop.WriteProject("""<ItemGroup><PackageReference Include="Local" Version="1.0.0" /></ItemGroup>""");
        shop.Commit("Use a local package", "accepted");
        shop.WriteProject();
        shop.Dotnet("restore", Repository.ProjectFile);

        Assert.Equal("accepted", Repository.CodeOf(shop.Provider().AtRevision("HEAD", default)));
    }

    [Fact, Trait("Run", "Thorough")]
    public void Test_projects_that_overlap_compile_their_library_once_and_its_source_paths_lead_home()
    {
        var log = sandbox.PathOf("compiled.log");
        const string Reference = """<ItemGroup><ProjectReference Include="../../src/Shop/Shop.csproj" /></ItemGroup>""";
        shop.WriteProject(path: "src/Shop/Shop.csproj", extra: $"""
            <PropertyGroup><TargetsTriggeredByCompilation>Log</TargetsTriggeredByCompilation></PropertyGroup>
            <Target Name="Log"><WriteLinesToFile File="{log}" Lines="compiled" /></Target>
            """);
        shop.Write("src/Shop/Data.cs", """public class Data { public static string Here() => Of(); static string Of([System.Runtime.CompilerServices.CallerFilePath] string file = "") => file; }""");
        shop.WriteProject(Reference);
        shop.WriteProject(Reference, "tests/Other/Other.csproj");
        var commit = shop.Commit("Two test projects", "accepted");
        var cache = new BuildCache(sandbox.PathOf("cache"));
        var other = new TestProject(new(Directory.CreateDirectory(shop.PathOf("tests/Other/bin")).FullName, "Other"), "net11.0");

        // Stands for a third project that is waiting for its turn.
        using var waiting = FileLock.TryTake(Path.Combine(cache.Folder("locks"), "checkout-" + ShortHash.Of(commit)[..2]), shared: true);
        var first = shop.Provider(sandbox.PathOf("cache")).AtRevision(commit, default);
        var second = new BuildProvider(other, sandbox.PathOf("cache"), "").AtRevision(commit, default);

        Assert.Equal(["accepted", "accepted"], new[] { first, second }.Select(Repository.CodeOf));
        Assert.Equal(["compiled"], File.ReadAllLines(log));
        var library = System.Reflection.Assembly.Load(File.ReadAllBytes(Path.Combine(second.Build!.Directory, "Shop.dll")));
        Assert.Equal(shop.PathOf("src/Shop/Data.cs"), library.GetType("Data")!.GetMethod("Here")!.Invoke(null, null));
    }

    [Fact]
    public void Of_projects_outside_the_repository_only_PerfTest_may_be_todays()
    {
        foreach (var name in new[] { "PerfTest.Xunit", "Pricing" })
        {
            sandbox.Write($"{name}/{name}.csproj", """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net11.0</TargetFramework></PropertyGroup></Project>""");
        }

        shop.WriteProject("""<ItemGroup><ProjectReference Include="../../../PerfTest.Xunit/PerfTest.Xunit.csproj" /></ItemGroup>""");
        shop.Commit("Use a clone of PerfTest", "accepted");
        shop.WriteProject($"""<ItemGroup><ProjectReference Include="{sandbox.PathOf("Pricing/Pricing.csproj")}" /></ItemGroup>""");
        shop.Commit("Use a neighbour");

        var search = shop.Provider().AtRevision("HEAD^", default);

        Assert.Equal("accepted", Repository.CodeOf(search));
        Assert.True(File.Exists(Path.Combine(search.Build!.Directory, "PerfTest.Xunit.dll")));
        Assert.Contains("Pricing.csproj lies outside the repository", shop.Provider().AtRevision("HEAD", default).Description);
    }

    [Fact]
    public void Data_that_git_LFS_has_not_downloaded_is_never_measured_in_place_of_the_real_thing()
    {
        var commit = shop.Commit("Add data", $"version https://git-lfs.github.com/spec/v1\noid sha256:{new string('a', 64)}\nsize 12345\n");

        Assert.Contains($"git lfs fetch origin {commit}", shop.Provider().AtRevision("HEAD", default).Description);
    }

    [Fact]
    public async Task A_cancelled_build_leaves_nothing_behind()
    {
        var started = sandbox.PathOf("started");
        var wait = OperatingSystem.IsWindows() ? "waitfor /t 600 Never" : "sleep 600";
        shop.WriteProject($"""<Target Name="Hang" BeforeTargets="Restore"><Touch Files="{started}" AlwaysCreate="true" /><Exec Command="{wait}" /></Target>""");
        shop.Commit("Hang");
        var cache = sandbox.NewPath();
        using var cancellation = new CancellationTokenSource();

        var search = Task.Run(() => shop.Provider(cache).AtRevision("HEAD", cancellation.Token));
        while (!File.Exists(started) && !search.IsCompleted)
        {
            await Task.Delay(100);
        }

        await cancellation.CancelAsync();

        await Assert.ThrowsAsync<OperationCanceledException>(() => search);
        Assert.Empty(Directory.GetFileSystemEntries(new BuildCache(cache).Folder("checkouts")));
    }

    [Fact]
    public void The_optimised_copy_is_incremental_and_leaves_the_running_build_alone()
    {
        shop.Write("Directory.Build.props", "<Project><PropertyGroup><UseArtifactsOutput>true</UseArtifactsOutput></PropertyGroup></Project>");
        shop.Write("src/Shop/Shop.csproj", """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net11.0</TargetFramework></PropertyGroup></Project>""");
        shop.WriteProject("""
            <PropertyGroup><TargetFramework /><TargetFrameworks>net11.0</TargetFrameworks></PropertyGroup>
            <ItemGroup><ProjectReference Include="../../src/Shop/Shop.csproj" /></ItemGroup>
            <Target Name="RunGenerator" BeforeTargets="CoreCompile"><Error Condition="!Exists('$(ArtifactsPath)/bin/Shop/$(Configuration.ToLower())/Shop.dll')" Text="No generator." /></Target>
            """);
        shop.Write("code.txt", "uncommitted");
        shop.Dotnet("build", Repository.ProjectFile, "-p:NuGetAudit=false");
        var project = new TestProject(new(shop.PathOf("artifacts/bin/Shop.Tests/debug_net11.0"), "Shop.Tests"), "net11.0");
        var cache = sandbox.NewPath();
        var before = shop.Snapshot();

        var copy = new BuildProvider(project, cache, "").Current(default);

        Assert.Equal("uncommitted", Repository.CodeOf(copy));
        Assert.Contains("because the tests were built in Debug", Assert.Single(copy.Notes));
        Assert.Equal(before, shop.Snapshot().Where(file => !file.Contains("perftest-", StringComparison.Ordinal) && !file.Contains(Path.Combine("bin", "Shop", "release"), StringComparison.Ordinal)));

        var compiled = File.GetLastWriteTimeUtc(copy.Build!.AssemblyPath);
        Assert.Equal(copy.Build, new BuildProvider(project, cache, "").Current(default).Build);
        Assert.Equal(compiled, File.GetLastWriteTimeUtc(copy.Build.AssemblyPath));

        File.Copy(Path.Combine(project.Host.Directory, "Shop.dll"), Path.Combine(copy.Build.Directory, "Shop.dll"), overwrite: true);
        Assert.Equal("Shop.dll was built without optimisation", BuildInspector.Flaw(copy.Build));
    }
}
