using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

/// <summary>The cases that need no compiler.</summary>
public sealed class BuildProviderTests : IDisposable
{
    private readonly Sandbox sandbox = new();
    private readonly Repository shop;

    public BuildProviderTests()
    {
        shop = Repository.Create(sandbox);
        shop.Write(Path.Combine(shop.Host.Directory, "code.txt"), "accepted");
    }

    public void Dispose() => sandbox.Dispose();

    [Fact]
    public void An_accepted_build_is_found_again_without_git_and_only_in_its_cache()
    {
        Folders.TryDelete(shop.PathOf(".git"));
        var cache = sandbox.NewPath();
        var identity = shop.Provider(cache).Accept(shop.Host);
        shop.Write(Path.Combine(shop.Host.Directory, "code.txt"), "changed!");

        var found = shop.Provider(cache).FindReference(identity, Repository.Baseline, default);

        Assert.Equal("accepted", Repository.CodeOf(found));
        Assert.True(found.IsRecordedBuild);
        Assert.NotEqual(identity, shop.Provider(cache).Accept(shop.Host));
        Assert.Contains("is not a git repository", shop.Provider().FindReference(identity, Repository.Baseline, default).Description);
    }

    [Theory]
    [InlineData(Repository.Baseline, true)]
    [InlineData("tests/Shop.Tests/TestResults/run.trx", true)]
    [InlineData("code.txt", false)]
    [InlineData("src/New.cs", false)]
    public void The_commit_is_recorded_only_when_the_sources_are_committed(string changed, bool clean)
    {
        shop.Write(changed, "changed");

        var identity = shop.Provider(shop.PathOf(".cache in the tree")).Accept(shop.Host);

        Assert.Equal(clean ? shop.Git("rev-parse", "HEAD") : null, identity.Commit);
    }

    [Theory]
    [InlineData("mian")]
    [InlineData("HEAD~5")]
    [InlineData("--all")]
    [InlineData("HEAD:code.txt")]
    [InlineData("main..main")]
    [InlineData("main@{upstream}")]
    public void An_unknown_revision_is_an_error(string revision)
    {
        var error = Assert.Throws<PerfTestException>(() => shop.Provider().AtRevision(revision, default));

        Assert.Contains($"PERFTEST_AGAINST={revision} names no commit", error.Message);
    }

    [Fact]
    public void A_revision_from_before_the_project_says_so()
    {
        shop.Git("rm", Repository.ProjectFile);
        shop.Commit("Without tests");
        shop.WriteProject();

        var search = shop.Provider().AtRevision(":/Without", default);

        Assert.True(search.LacksProject, search.Description);
        Assert.Null(search.Build);
    }

    [Fact]
    public void A_cache_that_cannot_be_written_is_named()
    {
        var provider = shop.Provider(sandbox.Write("a file"));

        Assert.Contains("PERFTEST_CACHE", Assert.ThrowsAny<PerfTestException>(() => provider.Accept(shop.Host)).Message);
        Assert.Contains("PERFTEST_CACHE", provider.AtRevision("HEAD", default).Description);
    }
}
