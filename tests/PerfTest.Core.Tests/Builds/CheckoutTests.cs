using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

public sealed class CheckoutTests : IDisposable
{
    private readonly Sandbox sandbox = new();

    public void Dispose() => sandbox.Dispose();

    [Theory]
    [InlineData("sha1")]
    [InlineData("sha256")]
    public void The_copy_has_history_and_tags_and_the_users_repository_is_untouched(string format)
    {
        var shop = Repository.Create(sandbox, options: $"--object-format={format}");
        shop.Git("tag", "--annotate", "--message", "Release", "v1.2.0");
        var commit = shop.Commit("Accepted", "accepted");
        shop.Commit("Later", "later");
        shop.Write("code.txt", "staged");
        shop.Git("add", "code.txt");
        var before = shop.Snapshot();

        var copy = CheckOut(shop, commit);

        Assert.Equal("accepted", File.ReadAllText(copy.PathOf("code.txt")));
        Assert.StartsWith("v1.2.0-1-g", copy.Git("describe"));
        Assert.Equal("", copy.Git("status", "--porcelain"));
        Assert.Equal(before, shop.Snapshot());
    }

    [Fact]
    public void A_linked_worktree_of_a_sparse_shallow_clone_gives_every_file()
    {
        var shop = Repository.Create(sandbox);
        var commit = shop.Commit("Accepted", "accepted");
        shop.Commit("Later", "later");
        var linked = new Repository(sandbox, sandbox.NewPath());
        shop.Clone("--depth=2", "--sparse").Git("worktree", "add", "--detach", linked.Root);

        var copy = CheckOut(linked, commit);

        Assert.True(File.Exists(copy.PathOf(Repository.ProjectFile)));
        Assert.Equal("Accepted", copy.Git("log", "--format=%s"));
    }

    [Fact]
    public void Nested_submodules_are_written_at_their_old_commits_even_after_removal()
    {
        var (shop, outer, inner) = (Repository.Create(sandbox), Repository.Create(sandbox, "outer"), Repository.Create(sandbox, "inner"));
        outer.Git("submodule", "add", inner.Root, "inner");
        outer.Commit("Add inner", "old outer");
        shop.Git("submodule", "add", outer.Root, "lib/the outer");
        shop.Git("submodule", "update", "--init", "--recursive");
        var commit = shop.Commit("Accepted");
        new Repository(sandbox, shop.PathOf("lib/the outer")).Commit("Move on", "new outer");
        shop.Commit("Update the submodule");

        var copy = CheckOut(shop, commit);
        Assert.Equal("old outer", File.ReadAllText(copy.PathOf("lib/the outer/code.txt")));
        Assert.Equal("first", File.ReadAllText(copy.PathOf("lib/the outer/inner/code.txt")));

        Assert.Equal([Path.Combine("lib", "the outer")], Checkout.Create(shop.Clone().Reader, commit, WorkFolder()));

        shop.Git("rm", "--force", "lib/the outer");
        Assert.Equal("first", File.ReadAllText(CheckOut(shop, commit).PathOf("lib/the outer/inner/code.txt")));
    }

    [Fact]
    public void A_partial_clone_that_lacks_a_file_gives_no_checkout()
    {
        var shop = Repository.Create(sandbox);
        var commit = shop.Commit("Accepted", "accepted");
        shop.Commit("Later", "later");
        shop.Git("config", "uploadpack.allowFilter", "true");
        var clone = shop.Clone("--filter=blob:none");

        Assert.Contains("partial clone", Assert.Throws<BuildUnavailableException>(() => CheckOut(clone, commit)).Message);
    }

    private string WorkFolder() => Directory.CreateDirectory(sandbox.NewPath()).FullName;

    private Repository CheckOut(Repository source, string commit)
    {
        var folder = WorkFolder();
        Checkout.Create(source.Reader, commit, folder);
        return new(sandbox, Checkout.RootIn(folder));
    }
}
