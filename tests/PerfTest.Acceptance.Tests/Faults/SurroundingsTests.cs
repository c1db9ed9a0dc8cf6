namespace PerfTest.Acceptance.Faults;

/// <summary>What a test has around it in the test host must reach its workers, and must not reach the files.</summary>
public class SurroundingsTests
{
    private const string Tests = """
        using System.Configuration;
        using System.Globalization;

        public class Surroundings : IClassFixture<LockedFile>
        {
            public static TheoryData<string> Texts => [new string('ä', 200_000) + "\"\n", $"Data Source={AppContext.BaseDirectory}none.db", typeof(Surroundings).Assembly.Location];

            [PerfFact(MaxRegression = "1000 %")]
            public void Host()
            {
                Assert.Equal("1,5", 1.5.ToString());
                Assert.True(System.Runtime.GCSettings.IsServerGC || Environment.ProcessorCount == 1);
                Assert.Equal("open", AppContext.GetData("Shop.Door"));
                Assert.Equal("tea", ConfigurationManager.AppSettings["drink"]);
                Assert.True(File.Exists("testhost.dll.config"));
                Perf.Measure(() => new byte[100]);
            }

            [PerfTheory(MaxRegression = "off"), MemberData(nameof(Texts))]
            public int Rows(string text) => text.Length;

            [PerfFact(MaxTime = "2.5 s", MaxAllocated = "1 KB")]
            public void Budget() { }

            [System.Runtime.CompilerServices.ModuleInitializer]
            internal static void SetCulture() => CultureInfo.DefaultThreadCurrentCulture ??= new CultureInfo("de-DE");
        }
        """;

    [Fact]
    public async Task Settings_culture_and_odd_paths_reach_the_workers_and_tests_run_without_their_sources()
    {
        using var shop = await UserRepository.Create(Framework.Xunit, folder: "Zoë's shop (#1) 店");
        shop.Write("tests/Shop.Tests/Surroundings.cs", Tests + Manual.Blocks("docs/frameworks.md", "csharp").Single());
        shop.Write("tests/Shop.Tests/runtimeconfig.template.json", """{ "configProperties": { "System.GC.Server": true, "Shop.Door": "open" } }""");
        shop.Write("tests/Shop.Tests/testhost.dll.config", """<configuration><appSettings><add key="drink" value="tea" /></appSettings></configuration>""");
        shop.Replace(UserRepository.TestProject, "<Using", """
            <PackageReference Include="System.Configuration.ConfigurationManager" Version="11.0.1" />
            <None Update="testhost.dll.config" CopyToOutputDirectory="PreserveNewest" />
            <Using
            """);
        shop.Write("update.runsettings", Manual.Blocks("docs/baselines.md", "xml").Single());

        var recording = await shop.Test(new TestOptions { Arguments = ["--settings", "update.runsettings"], Variables = ["TOKEN=hunter2"] });

        Assert.Equal(5, recording.Results.Count);
        Assert.All(recording.Results, result => result.Passed());
        Assert.All(
            [.. shop.Baselines().Values, .. Directory.GetFiles(shop.PathOf("TestResults/perftest"), "*", SearchOption.AllDirectories).Select(File.ReadAllText)],
            text => Assert.DoesNotMatch($"hunter2|{Path.GetFileName(Path.GetDirectoryName(shop.Root))}", text));

        await shop.Commit("Record");
        Directory.Delete(shop.Cache, recursive: true);
        var rebuilt = await shop.Test("CI=true");

        rebuilt["Host"].Passed("Measured side by side", "from git history");
        Assert.Equal(3, rebuilt.Rows("Rows").Count);
        Assert.All(rebuilt.Rows("Rows"), row => row.Passed("within its limit"));

        // As on a machine that was sent only the output folder, with the baselines copied into it.
        var artifact = shop.Beside("artifact");
        Directory.Move(shop.PathOf("tests/Shop.Tests/bin/Release/net11.0"), artifact);
        Directory.Move(shop.PathOf("baselines"), Path.Combine(artifact, "baselines"));
        Directory.Delete(shop.PathOf("tests"), recursive: true);
        string[] run = ["test", Path.Combine(artifact, "Shop.Tests.dll"), "--filter", "Rows"];

        Assert.Matches(@"Passed: +3, Skipped: +0", await shop.Command("dotnet", run, "CI=true").Succeed());
        Assert.Contains("without their sources", (await shop.Command("dotnet", run, "PERFTEST_UPDATE=1").Finish()).Console);
    }
}
