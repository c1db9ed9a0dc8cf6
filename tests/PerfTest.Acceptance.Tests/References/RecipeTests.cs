using System.Text.RegularExpressions;

namespace PerfTest.Acceptance.References;

/// <summary>Runs what docs/ci.md says, as far as that can be done without the services.</summary>
public partial class RecipeTests
{
    private static readonly List<string> Recipes = Manual.Blocks("docs/ci.md", "yaml");

    [NeedsFact(NeedsFactAttribute.Actionlint)]
    public async Task The_GitHub_workflows_are_valid()
    {
        var workflows = Recipes.FindAll(IsForGitHub);
        Assert.Equal(2, workflows.Count);
        foreach (var workflow in workflows.Append(File.ReadAllText(Path.Combine(Checkout.Root, ".github", "workflows", "ci.yml"))))
        {
            await (workflow | Shell.Command(NeedsFactAttribute.PathOf(NeedsFactAttribute.Actionlint), Checkout.Root, ["-"], [])).Succeed();
        }
    }

    [Fact, Trait("Run", "Thorough")]
    public async Task The_recipes_compare_every_test_and_a_restored_cache_saves_the_build()
    {
        using var shop = await Shop.Create();
        shop.Write("tests/Shop.Tests/OtherTests.cs", """public class OtherTests { [PerfFact(MaxRegression = "200%")] public void Other() => Perf.Consume(Shop.Cart.Total()); }""");
        (await shop.Test(Shop.Record))["Total"].Passed("recorded");
        shop.PretendRecordedElsewhere();
        await shop.Commit("Record");
        await shop.Commit("Move on");
        var (github, azure, sharded) = (Recipes[0], Recipes[1], Recipes[2]);
        Assert.All(Recipes, recipe => Assert.Equal("0", Setting(recipe, "fetch-depth|fetchDepth")));

        using var first = await shop.Clone();
        var cold = await Run(first, github);
        Assert.Contains("from git history", cold);
        Assert.Equal(2, Regex.Count(cold, @"Passed \S+\.(Total|Other) "));
        Assert.Equal("", await first.Git("status", "--porcelain"));

        using var second = await shop.Clone();
        Directory.Move(first.PathOf(Setting(github, "path")), second.PathOf(Setting(azure, "path")));
        var warm = await Run(second, azure);
        Assert.Contains(Shop.SideBySide, warm);
        Assert.DoesNotContain("from git history", warm);

        List<string> passed = [];
        foreach (var filter in Filter().Matches(sharded).Select(match => match.Value))
        {
            var shard = await Run(second, sharded.Replace("\"${{ matrix.filter }}\"", filter + " --no-build") + azure);
            passed.Add(Assert.Single(Regex.Matches(shard, @"Passed \S+\.(Total|Other) ")).Groups[1].Value);
        }

        Assert.Equal(["Total", "Other"], passed);
    }

    private static Task<string> Run(UserRepository runner, string recipe)
    {
        var command = Setting(recipe, "run|script").Split(' ');
        var service = IsForGitHub(recipe) ? "GITHUB_ACTIONS=true" : "TF_BUILD=True";
        return runner.Command(command[0], [.. command[1..], "--logger", "console;verbosity=detailed"], service, "PERFTEST_CACHE=" + Setting(recipe, "PERFTEST_CACHE")).Succeed();
    }

    private static bool IsForGitHub(string recipe) => recipe.Contains("runs-on", StringComparison.Ordinal);

    private static string Setting(string recipe, string names) => Regex.Match(recipe, $@"\b(?:{names}): ([^,}}\n]+)").Groups[1].Value.Trim();

    [GeneratedRegex(@"FullyQualifiedName!?~\w+")]
    private static partial Regex Filter();
}
