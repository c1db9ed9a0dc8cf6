using System.Text.RegularExpressions;
using PerfTest.Acceptance.Harness;
using PerfTest.Baselines;
using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Tests.Fakes;

namespace PerfTest.Tests;

public partial class DocsTests
{
    [Theory]
    [InlineData("README.md")]
    [InlineData("docs/writing-tests.md")]
    public void Code_comes_from_the_samples(string page)
    {
        var samples = Unindented(string.Concat(Directory.GetFiles(Path.Combine(Checkout.Root, "samples", "Shop.Tests"), "*.cs").Select(File.ReadAllText)));

        Assert.All(Manual.Blocks(page, "csharp"), code => Assert.Contains(Unindented(code), samples));
    }

    [Fact]
    public void The_example_baseline_is_the_fixture_of_its_format() => Assert.Equal(
        File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Baselines", "format-1.json")),
        BaselineFormat.Write(BaselineFormat.Parse(Assert.Single(Manual.Blocks("docs/baselines.md", "json")))));

    [Fact]
    public void The_failure_in_the_README_is_worded_as_today()
    {
        var result = new Scene { Other = _ => Collecting(31_000, 32_000), Current = _ => Collecting(44_000, 32_100) }.Judge();
        var stage = result.Stages[0] with { Method = "Measured side by side with the build recorded on this machine: 7 pairs of launches" };
        result = result with { Stages = [stage], Causes = ["Shop.OrderParser.Parse changed"], FilterArguments = "--filter \"FullyQualifiedName=Shop.Tests.ParserTests.Parse\"" };

        Assert.Equal(Figures().Replace(Messages.Text(result).Replace(Commands.Update("1"), "PERFTEST_UPDATE=1 dotnet test"), ""), Figures().Replace(Manual.Blocks("README.md", "text")[0].TrimEnd(), ""));

        static Launch Collecting(double nanoseconds, double bytes) => Scene.Takes(nanoseconds, bytes) with { Slices = [new() { Calls = 1000, Gen0 = 1 }] };
    }

    [Fact]
    public void Every_option_is_documented() =>
        Assert.All(typeof(PerfOptions).GetProperties(), option => Assert.Contains($"`{option.Name}`", File.ReadAllText(Path.Combine(Checkout.Root, "docs", "writing-tests.md"))));

    [Fact]
    public void Links_lead_to_files()
    {
        var links = Directory.GetFiles(Path.Combine(Checkout.Root, "docs"), "*.md").Append(Path.Combine(Checkout.Root, "README.md"))
            .SelectMany(page => Link().Matches(File.ReadAllText(page)).Select(link => Path.GetFullPath(link.Groups[1].Value, Path.GetDirectoryName(page)!))).ToList();

        Assert.NotEmpty(links);
        Assert.All(links, link => Assert.True(Path.Exists(link), link));
    }

    private static string Unindented(string code) => string.Join('\n', code.Split('\n').Select(line => line.Trim()));

    [GeneratedRegex("[0-9. ]+")]
    private static partial Regex Figures();

    [GeneratedRegex(@"\]\((?!https?:)([^)#]+)")]
    private static partial Regex Link();
}
