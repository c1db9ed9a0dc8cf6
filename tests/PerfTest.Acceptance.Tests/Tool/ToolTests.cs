using System.Text.Json.Nodes;

namespace PerfTest.Acceptance.Tool;

public sealed class ToolTests
{
    [Fact]
    public async Task History_tells_a_step_from_creep_and_from_noise()
    {
        using var shop = await UserRepository.Create(Framework.Xunit);
        var perftest = await InstalledTool.In(shop);
        var random = new Random(1);
        await BaselineLog.Import(shop, Enumerable.Range(0, 40)
            .SelectMany(i => new (string Test, double Time)[] { ("Cases.Step", i < 25 ? 100 : 150), ("Parser.Creep", 100 + i), ("Cases.Steady", i == 7 ? 300 : 100) })
            .Select(commit => (commit.Test, commit.Time * (0.98 + (0.04 * random.NextDouble())))));

        var trends = (await Json(shop, perftest, "history"))["trends"]!.AsArray().ToDictionary(trend => (string)trend!["subject"]!["test"]!, trend => trend!);

        Assert.Equal(await shop.Git("rev-parse", "HEAD~44"), (string?)Assert.Single(trends["Cases.Step"]["steps"]!.AsArray())!["commit"]);
        Assert.Null(trends["Cases.Step"]["creep"]);
        Assert.StartsWith("crept +", (string?)Assert.Single(trends["Parser.Creep"]["findings"]!.AsArray()));
        Assert.Empty(trends["Cases.Steady"]["findings"]!.AsArray());
        Assert.Contains("Parser.Creep", shop.Read("TestResults/perftest/history.html"));
        Assert.DoesNotContain("Cases.Step", await shop.Command(perftest, Documented("history")).Succeed());

        var doctor = await Json(shop, perftest, "doctor");

        Assert.Equal(120, (int)doctor["git"]!["commits"]!);
        Assert.InRange((double)doctor["noise"]!, 1e-9, 2);
        Assert.InRange((double)doctor["timer"]!["stepNanoseconds"]!, 1, 1e6);
    }

    [Fact, Trait("Run", "Thorough")]
    public async Task Shards_are_merged_a_test_is_profiled_and_an_orphan_is_pruned()
    {
        using var shop = await UserRepository.Create(Framework.Xunit);
        var perftest = await InstalledTool.In(shop);
        shop.Write("tests/Shop.Tests/Cases.cs", """
            public class ParserTests
            {
                [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void Parse() => Perf.Consume(Before());
                [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void Gone() => Perf.Consume(1);

                [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
                private static int Before() { Thread.Sleep(1); return 1; }
            }
            """);
        await shop.Commit("Open the shop");
        await shop.Test(new TestOptions { Filter = "ParserTests.Parse", Variables = ["PERFTEST_UPDATE=1", "PERFTEST_RESULTS=shard-1"] });
        await shop.Test(new TestOptions { Filter = "Gone", Variables = ["PERFTEST_UPDATE=1", "PERFTEST_RESULTS=shard-2"] });

        Assert.Equal(2, (int)(await Json(shop, perftest, [.. Documented("report"), "shard-1"]))["tests"]!);
        Assert.Matches("(?s)ParserTests.Gone.*ParserTests.Parse", shop.Read("merged/report.md"));
        var refused = await shop.Command(perftest, ["report", "shard-1", "shard-2", "--out", "shard-1"]).Finish();
        Assert.Equal((1, true), (refused.ExitCode, refused.Console.Contains("would be overwritten")));

        shop.Replace("tests/Shop.Tests/Cases.cs", "Before", "After");
        shop.Replace("tests/Shop.Tests/Cases.cs", "void Gone", "void Renamed");
        var profiles = (await Json(shop, perftest, Documented("profile")))["files"]!.AsArray().Select(file => JsonNode.Parse(File.ReadAllText((string)file!))!).ToList();

        Assert.Collection(profiles, baseline => Assert.Contains("ParserTests.Before", baseline["shared"]!.ToJsonString()), current => Assert.Contains("ParserTests.After", current["shared"]!.ToJsonString()));
        Assert.Contains("speedscope", (string?)profiles[0]["$schema"]);

        shop.Write("baselines/Lost.Tests/net11.0/Cases.Any.json", "{}");
        Assert.Contains("No test: baselines/Shop.Tests/net11.0/ParserTests.Gone.json", await shop.Command(perftest, Documented("prune")).Succeed());
        Assert.Equal(3, shop.Baselines().Count);
        await shop.Command(perftest, Documented("prune --delete")).Succeed();
        Assert.Equal(["baselines/Lost.Tests/net11.0/Cases.Any.json", "baselines/Shop.Tests/net11.0/ParserTests.Parse.json"], shop.Baselines().Keys);
    }

    /// <summary>The arguments of the manual's first example that starts like this.</summary>
    private static string[] Documented(string start) => Manual.Blocks("docs/tool.md", "sh").SelectMany(block => block.Split('\n'))
        .First(line => line.StartsWith($"perftest {start}", StringComparison.Ordinal)).Split('#')[0].Split(' ', StringSplitOptions.RemoveEmptyEntries)[1..];

    private static async Task<JsonNode> Json(UserRepository shop, string perftest, params string[] arguments) =>
        JsonNode.Parse(await shop.Command(perftest, [.. arguments, "--json"]).Succeed())!;
}
