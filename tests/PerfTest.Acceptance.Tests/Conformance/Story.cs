using System.Text.RegularExpressions;

namespace PerfTest.Acceptance.Conformance;

/// <summary>The runs of the suite on one framework. Each happens once, when a test first asks, after those before it.</summary>
public sealed partial class Story : IDisposable
{
    private const string RunSettings = """
        <RunSettings><TestRunParameters><Parameter name="shop" value="&lt;Fish &amp; Chips&gt;" /></TestRunParameters></RunSettings>
        """;

    private Task<Chapter>? recorded;
    private Task<Aftermath>? regressed;
    private UserRepository? repository;

    internal UserRepository Repository => repository!;

    public void Dispose() => repository?.Dispose();

    /// <summary>Every scenario, under PERFTEST_UPDATE.</summary>
    internal Task<Chapter> Recorded(Framework framework) => recorded ??= Record(framework);

    /// <summary>The library regresses, and one method is accepted with the command that its failure gives.</summary>
    internal Task<Aftermath> Regressed(Framework framework) => regressed ??= Regress(framework);

    private async Task<Chapter> Record(Framework framework)
    {
        repository = await UserRepository.Create(framework);
        var suite = Path.Combine(Checkout.Root, "tests", "PerfTest.Acceptance.Tests", "Conformance", "Suite");
        repository.Write("src/Shop/Work.cs", File.ReadAllText(Path.Combine(suite, "Work.cs")));
        repository.Write("tests/Shop.Tests/Scenarios.cs", File.ReadAllText(Path.Combine(suite, "Scenarios.cs")));
        repository.Write("tests/Shop.Tests/Dialect.cs", File.ReadAllText(Path.Combine(suite, framework.Family + ".cs")));
        repository.Write("test.runsettings", RunSettings);
        await repository.Commit("Add the scenarios");
        return await Play(new() { Variables = ["PERFTEST_UPDATE=1"], Arguments = framework.Family == "Xunit" ? [] : ["--settings", "test.runsettings"] });
    }

    private async Task<Aftermath> Regress(Framework framework)
    {
        await Recorded(framework);
        Repository.Replace("src/Shop/Work.cs", "Regressed = false", "Regressed = true");
        var judged = await Play(new() { Filter = "FullyQualifiedName~Judged" });
        var (listed, explored) = await TestExplorer.Explore(Repository, test => test.Name.Contains("InlineRows") && test.Name.Contains("True"), NewJournal().Variable);
        var advice = AcceptFilter().Match(judged.Run["InlineRows", "True"].Failed("To accept").Message).Groups[1].Value;
        var accepted = await Play(new() { Filter = advice, Variables = ["PERFTEST_UPDATE=1"] });
        var smoke = await Play(new() { Filter = framework.Family switch { "Xunit" => "Category=Performance&", "NUnit" => "TestCategory=Performance&", _ => "" } + "FullyQualifiedName~Judged", Variables = ["PERFTEST_MODE=smoke"] });
        return new Aftermath(judged, listed, explored, accepted, smoke);
    }

    private async Task<Chapter> Play(TestOptions options)
    {
        var (folder, variable) = NewJournal();
        var run = await Repository.Test(options with { Variables = [.. options.Variables, variable] });
        var journals = Directory.GetFiles(folder, "*.log").ToLookup(file => Path.GetFileName(file)[0] - '0', File.ReadAllLines);
        return new Chapter(run, Repository.Baselines(), journals);
    }

    private (string Folder, string Variable) NewJournal()
    {
        var folder = Directory.CreateDirectory(Repository.Beside($"journal-{Guid.NewGuid():N}")).FullName;
        return (folder, $"JOURNAL={folder}");
    }

    [GeneratedRegex("To accept: .* --filter \"(.*)\"")]
    private static partial Regex AcceptFilter();
}

/// <param name="Run">The results.</param>
/// <param name="Baselines">The files afterwards.</param>
/// <param name="Journals">What the fixtures of each process wrote, by its slot.</param>
internal sealed record Chapter(TestRun Run, SortedDictionary<string, string> Baselines, ILookup<int, string[]> Journals)
{
    public bool HasBaseline(string method) => Baselines.Keys.Any(path => path.Replace('/', '.').Contains($".{method}.", StringComparison.Ordinal));
}

internal sealed record Aftermath(Chapter Judged, IReadOnlyList<ListedTest> Listed, IReadOnlyList<TestResult> Explored, Chapter Accepted, Chapter Smoke);
