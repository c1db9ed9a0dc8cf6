using System.Text.Json.Nodes;

namespace PerfTest.Acceptance.Reports;

public sealed class SummaryTests(Xunit.Abstractions.ITestOutputHelper log)
{
    [Fact, Trait("Run", "Thorough")]
    public async Task Two_projects_share_one_report_under_the_terminal_logger()
    {
        using var shop = await TwoProjects(Framework.Xunit, "public class Tests { [PerfFact(MaxRegression = \"off\", MaxAllocationRegression = \"10%\")] public void Make() => Perf.Consume(new byte[64]); }");

        var console = await shop.Command("dotnet", ["test", "-c", "Release", "--tl:on", "-p:VSTestLogger=trx"]).Succeed();

        Assert.Contains($"Not judged: Tests.Make: no baseline yet. To record: {Manual.Update}", console);
        Assert.Equal(["Other.Tests", "Shop.Tests"], Reported(shop));
        Assert.Equal(2, Directory.GetFiles(shop.Root, "*.trx", SearchOption.AllDirectories).Length);

        // A file stands where the results folder should be.
        shop.Write("blocked", "");
        console = await shop.Command("dotnet", ["test", UserRepository.TestProject, "-c", "Release", "--no-build"], "PERFTEST_UPDATE=1", "PERFTEST_RESULTS=blocked").Succeed();

        Assert.Contains("Rewrote baselines/Shop.Tests/net11.0/Tests.Make.json", console);
        Assert.Contains("The report could not be written", console);
    }

    [Fact]
    public async Task The_testing_platform_lists_what_was_rewritten()
    {
        using var shop = await TwoProjects(
            Framework.MSTestOnTestingPlatform,
            "[TestClass] public class Tests { [PerfTestMethod(MaxRegression = \"off\", MaxAllocationRegression = \"10%\")] public void Make() => Perf.Consume(new byte[64]); }");

        var console = await shop.Command("dotnet", ["test", "-c", "Release"], "PERFTEST_UPDATE=1").Succeed();
        log.WriteLine(console);

        Assert.Equal(2, shop.Baselines().Count);
        Assert.All(shop.Baselines().Keys, baseline => Assert.Contains(baseline, console.Replace('\\', '/')));
        Assert.Contains("report.html", console);
        Assert.Equal(["Other.Tests", "Shop.Tests"], Reported(shop));

        console = await shop.Command("dotnet", ["tests/Shop.Tests/bin/Release/net11.0/Shop.Tests.dll"]).Succeed();

        Assert.Single(console.Split('\n'), line => line.Contains("1 compared, 0 regressed"));
        Assert.Equal(["Shop.Tests"], Reported(shop));
    }

    private static IEnumerable<string> Reported(UserRepository shop) =>
        JsonNode.Parse(shop.Read("TestResults/perftest/results.json"))!.AsArray().Select(result => (string)result!["test"]!["assembly"]!).Order();

    private static async Task<UserRepository> TwoProjects(Framework framework, string tests)
    {
        var shop = await UserRepository.Create(framework);
        shop.Write("tests/Other.Tests/Other.Tests.csproj", shop.Read(UserRepository.TestProject));
        shop.Write("tests/Other.Tests/Tests.cs", tests);
        shop.Write("tests/Shop.Tests/Tests.cs", tests);
        shop.Write("Shop.slnx", $"""<Solution><Project Path="{UserRepository.LibraryProject}" /><Project Path="{UserRepository.TestProject}" /><Project Path="tests/Other.Tests/Other.Tests.csproj" /></Solution>""");
        await shop.Commit("Open the shop");
        return shop;
    }
}
