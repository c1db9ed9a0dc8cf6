namespace PerfTest.Acceptance.Reports;

public sealed class CauseTests(Xunit.Abstractions.ITestOutputHelper log)
{
    [Fact, Trait("Run", "Thorough")]
    public async Task A_regression_names_its_cause_and_reaches_the_console_and_GitHub()
    {
        using var shop = await UserRepository.Create(Framework.Xunit);
        shop.Write("src/Shop/Shop.cs", PlantedShop.Library(regressed: false));
        shop.Write("tests/Shop.Tests/Planted.cs", PlantedShop.Tests);
        await shop.Commit("Open the shop");

        // The harness passes a logger of its own.
        var recording = await shop.Test("PERFTEST_UPDATE=1");
        Assert.All(shop.Baselines().Keys, baseline => Assert.Contains($"Rewrote {baseline}, because it had no baseline", recording.Console));
        Assert.Contains("10 rewritten", recording.Console);

        shop.Write("src/Shop/Shop.cs", PlantedShop.Library(regressed: true));
        var run = await shop.Test("GITHUB_ACTIONS=true", $"GITHUB_STEP_SUMMARY={shop.Beside("step.md")}");
        log.WriteLine(run.Console);

        Assert.All(PlantedShop.Planted, planted =>
        {
            var lines = run[planted.Test].Failed("Look at: ").Message.Split('\n');
            Assert.Contains(lines.SkipWhile(line => !line.Contains("Look at: ")).Take(3), line => line.Contains(planted.Culprit));
            Assert.DoesNotContain(lines, line => line.Contains("Unused") || line.Contains("EventWritten"));
            Assert.Contains("To accept", lines[^1]);
        });
        run["NewType"].Failed(Manual.Blocks("docs/results.md", "text").Single().Split("48 B")[0]);
        Assert.Matches(@"baseline \|.*\|\s+current  \|", run["Loop"].Output);
        Assert.Contains("10 compared, 10 regressed, 0 improved, 0 inconclusive, 0 not compared, 0 rewritten", run.Console);
        Assert.Contains("tests moved together", run.Console);
        Assert.Contains("::error file=tests/Shop.Tests/Planted.cs,line=12,title=Planted.Loop::Loop is ", run.Console);
        Assert.Contains("| regressed | Planted.Loop |", File.ReadAllText(shop.Beside("step.md")));
        Assert.DoesNotContain("Recorded", shop.Read("TestResults/perftest/results.json"));
        Assert.All(
            Directory.GetFiles(shop.PathOf("TestResults/perftest"), "*", SearchOption.AllDirectories),
            file => Assert.DoesNotContain(Path.GetFileName(Path.GetDirectoryName(shop.Root))!, File.ReadAllText(file)));
    }
}
