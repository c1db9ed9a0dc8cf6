using System.Text.RegularExpressions;
using PerfTest.Baselines;
using PerfTest.Builds;
using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Tests.Fakes;

namespace PerfTest.Tests;

public partial class DocsTests
{
    private static readonly string Root = TestProject.Of(typeof(DocsTests).Assembly).Root!;

    [Theory]
    [InlineData("README.md")]
    [InlineData("docs/writing-tests.md")]
    public void Code_comes_from_the_samples(string page)
    {
        var samples = Unindented(string.Concat(Directory.GetFiles(Path.Combine(Root, "samples", "Shop.Tests"), "*.cs").Select(File.ReadAllText)));

        Assert.All(Blocks(page, "csharp"), code => Assert.Contains(Unindented(code), samples));
    }

    [Fact]
    public void The_example_baseline_is_the_fixture_of_its_format() => Assert.Equal(
        File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Baselines", "format-1.json")),
        BaselineFormat.Write(BaselineFormat.Parse(Assert.Single(Blocks("docs/baselines.md", "json")))));

    [Fact]
    public void The_failure_in_the_README_is_worded_as_today()
    {
        var result = new Scene { Other = _ => Collecting(31_000, 32_000), Current = _ => Collecting(44_000, 32_100) }.Judge();
        var stage = result.Stages[0] with { Method = "Measured side by side with the build recorded on this machine: 7 pairs of launches" };
        result = result with { Stages = [stage], Causes = ["Shop.OrderParser.Parse changed"], FilterArguments = "--filter \"FullyQualifiedName=Shop.Tests.ParserTests.Parse\"" };

        Assert.Equal(Figures().Replace(Messages.Text(result).Replace(Commands.Update("1"), "PERFTEST_UPDATE=1 dotnet test"), ""), Figures().Replace(Blocks("README.md", "text")[0].TrimEnd(), ""));

        static Launch Collecting(double nanoseconds, double bytes) => Scene.Takes(nanoseconds, bytes) with { Slices = [new() { Calls = 1000, Gen0 = 1 }] };
    }

    [Fact]
    public void Every_option_is_documented() =>
        Assert.All(typeof(PerfOptions).GetProperties(), option => Assert.Contains($"`{option.Name}`", File.ReadAllText(Path.Combine(Root, "docs", "writing-tests.md"))));

    [Fact]
    public void Links_lead_to_files()
    {
        var links = Directory.GetFiles(Path.Combine(Root, "docs"), "*.md").Append(Path.Combine(Root, "README.md"))
            .SelectMany(page => Link().Matches(File.ReadAllText(page)).Select(link => Path.GetFullPath(link.Groups[1].Value, Path.GetDirectoryName(page)!))).ToList();

        Assert.NotEmpty(links);
        Assert.All(links, link => Assert.True(Path.Exists(link), link));
    }

    private static string[] Blocks(string page, string language)
    {
        string[] blocks = [.. File.ReadAllText(Path.Combine(Root, page)).Split($"```{language}\n").Skip(1).Select(rest => rest.Split("```")[0])];
        Assert.NotEmpty(blocks);
        return blocks;
    }

    private static string Unindented(string code) => string.Join('\n', code.Split('\n').Select(line => line.Trim()));

    [GeneratedRegex("[0-9. ]+")]
    private static partial Regex Figures();

    [GeneratedRegex(@"\]\((?!https?:)([^)#]+)")]
    private static partial Regex Link();
}
