namespace PerfTest.Acceptance;

/// <summary>The main job, as a new user meets it.</summary>
public sealed class MainStory
{
    private const string Library = "src/Shop/Checksum.cs";

    [Fact]
    public async Task A_baseline_is_recorded_holds_through_an_edit_catches_a_slowdown_and_is_accepted()
    {
        using var repository = await CreateShop();
        await InstallAsTheReadmeSays(repository);

        var missing = await repository.Test();
        missing["Sums"].Skipped("has no baseline", Manual.Update);
        Assert.Equal(0, missing.ExitCode);
        (await repository.Test("CI=true"))["Sums"].Failed("has no baseline");
        Assert.Empty(repository.Baselines());

        (await repository.Test("PERFTEST_UPDATE=1"))["Sums"].Passed("recorded baselines/");
        var recorded = repository.Baselines();
        Assert.Single(recorded);
        await repository.Commit("Record the baseline");

        repository.Write("src/Shop/Greeting.cs", "namespace Shop; public static class Greeting { public const string Text = \"Hello\"; }");
        (await repository.Test())["Sums"].Passed("within its limit", "Measured side by side");
        (await repository.Test("PERFTEST_UPDATE=1"))["Sums"].Passed();
        Assert.Equal(recorded, repository.Baselines());

        repository.Replace(Library, "Rounds = 1", "Rounds = 3");
        var regressed = await repository.Test();
        regressed["Sums"].Failed("slower than its baseline (limit 50%)", $"To accept: {Manual.Update}");
        Assert.NotEqual(0, regressed.ExitCode);
        Assert.Equal(recorded, repository.Baselines());

        (await repository.Test("PERFTEST_UPDATE=1"))["Sums"].Passed("recorded baselines/");
        Assert.NotEqual(recorded, repository.Baselines());
        (await repository.Test("CI=true"))["Sums"].Passed("within its limit");
    }

    [Fact, Trait("Run", "Thorough")]
    public async Task A_project_reference_into_a_clone_works_like_the_package()
    {
        using var repository = await CreateShop();

        // A copy, because other tests run from this checkout's own output.
        var clone = repository.Beside("PerfTest");
        foreach (var file in Directory.GetFiles(Checkout.Root).Concat(Checkout.Sources(Path.Combine(Checkout.Root, "src"))))
        {
            var copy = Path.Combine(clone, Path.GetRelativePath(Checkout.Root, file));
            Directory.CreateDirectory(Path.GetDirectoryName(copy)!);
            File.Copy(file, copy);
        }

        repository.Replace(UserRepository.TestProject, ProjectFiles.PerfTestReference(Framework.Xunit), "");
        repository.Replace(UserRepository.TestProject, "</Project>", Manual.Blocks("README.md", "xml").Single().Replace("../PerfTest", "../../../PerfTest") + "</Project>");

        (await repository.Test("PERFTEST_UPDATE=1", "RunAnalyzers=false"))["Sums"].Passed("recorded baselines/");
        await repository.Commit("Adopt PerfTest");
        Directory.Delete(repository.Cache, recursive: true);
        var run = await repository.Test();

        run["Sums"].Passed("within its limit", "Measured side by side", "from git history");
        Assert.Contains("1 compared", run.Console);
    }

    [Fact, Trait("Run", "Thorough")]
    public async Task BenchmarkDotNet_works_in_the_same_project_with_its_own_Perfolizer()
    {
        using var repository = await CreateShop();
        repository.Replace(UserRepository.TestProject, "<Using", """<PackageReference Include="BenchmarkDotNet" Version="0.15.8" /><Using""");
        repository.Replace(UserRepository.TestProject, "<PropertyGroup>", "<PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors>");
        repository.Write("tests/Shop.Tests/Benchmarks.cs", """
            using BenchmarkDotNet.Attributes;
            using BenchmarkDotNet.Configs;
            using BenchmarkDotNet.Jobs;
            using BenchmarkDotNet.Running;
            using BenchmarkDotNet.Toolchains.InProcess.Emit;

            namespace Shop.Tests;

            public class Benchmarks
            {
                [Benchmark]
                public ulong Sum() => Checksum.Of(new byte[1000]);

                [Fact]
                public void Benchmarks_run()
                {
                    var config = ManualConfig.CreateMinimumViable().AddJob(Job.Dry.WithToolchain(InProcessEmitToolchain.Instance)).WithArtifactsPath("artifacts");
                    Assert.True(BenchmarkRunner.Run<Benchmarks>(config).Reports.Single().ResultStatistics!.Mean > 0);
                    Assert.Equal(new Version(0, 6, 1, 0), typeof(Perfolizer.Horology.TimeInterval).Assembly.GetName().Version);
                }
            }
            """);

        (await repository.Test(new TestOptions { Variables = ["PERFTEST_UPDATE=1"], Filter = "Category=Performance" }))["Sums"].Passed("recorded baselines/");
        var both = await repository.Test();

        both["Sums"].Passed("Measured side by side");
        both["Benchmarks_run"].Passed();
    }

    [Fact]
    public async Task The_package_changes_no_build_setting()
    {
        using var repository = await CreateShop();
        string[] query =
        [
            "msbuild", UserRepository.TestProject, "-restore", "-m:1", "-t:PrepareForBuild",
            "-getProperty:OutputType,Optimize,DebugType,Deterministic,DeterministicSourcePaths,PathMap,DefineConstants,LangVersion,NoWarn,TieredCompilation,TieredPGO,ServerGarbageCollection,ConcurrentGarbageCollection",
        ];
        var with = await repository.Command("dotnet", query).Succeed();

        repository.Replace(UserRepository.TestProject, ProjectFiles.PerfTestReference(Framework.Xunit), "");

        Assert.Contains("\"Optimize\": \"false\"", with);
        Assert.Equal(await repository.Command("dotnet", query).Succeed(), with);
    }

    /// <summary>But for the packing, which the harness has done, and with the source added to this repository alone.</summary>
    private static async Task InstallAsTheReadmeSays(UserRepository repository)
    {
        repository.Replace(UserRepository.TestProject, ProjectFiles.PerfTestReference(Framework.Xunit), "");
        repository.Replace("nuget.config", $"""<add key="perftest" value="{Packages.Feed}" />""", "");
        var version = await Shell.Command("dotnet", Checkout.Root, ["msbuild", "src/PerfTest.Xunit", "-getProperty:Version"], []).Succeed();
        var commands = Manual.Blocks("README.md", "sh").Single(block => block.Contains("dotnet pack", StringComparison.Ordinal)).Trim().Split('\n')
            .Select(line => line.Split("dotnet ")[1].Split(' ').Select(word => word == version ? Packages.Version : word == "~/perftest-feed" ? Packages.Feed : word)).ToList();

        await repository.Command("dotnet", [.. commands[1], "--configfile", "nuget.config"]).Succeed();
        await repository.Command("dotnet", commands[2]).WithWorkingDirectory(repository.PathOf("tests/Shop.Tests")).Succeed();
    }

    private static async Task<UserRepository> CreateShop()
    {
        var repository = await UserRepository.Create(Framework.Xunit);
        repository.Write(Library, """
            namespace Shop;

            public static class Checksum
            {
                private const int Rounds = 1;

                public static ulong Of(byte[] bytes)
                {
                    var sum = 14695981039346656037;
                    for (var i = 0; i < Rounds * bytes.Length; i++)
                    {
                        sum = (sum ^ bytes[i & 511]) * 1099511628211;
                    }

                    return sum;
                }
            }
            """);
        repository.Write("tests/Shop.Tests/ChecksumTests.cs", """
            namespace Shop.Tests;

            public class ChecksumTests
            {
                private readonly byte[] bytes = new byte[4096];

                [PerfFact(MaxRegression = "50%")]
                public void Sums() => Perf.Consume(Checksum.Of(bytes));
            }
            """);
        await repository.Commit("Add a checksum");
        return repository;
    }
}
