using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

public sealed class BaselineHistoryTests : IDisposable
{
    private const string OtherHash = "fedcba9876543210";
    private readonly Sandbox sandbox = new();
    private readonly Repository shop;

    public BaselineHistoryTests() => shop = Repository.Create(sandbox);

    public void Dispose() => sandbox.Dispose();

    [Fact]
    public void The_recorded_commit_is_used_when_it_is_an_ancestor()
    {
        var recorded = shop.Commit("Clean", "accepted");
        shop.Record();
        shop.Commit("Record, and change more", "later");

        Assert.Equal(recorded, Origin(shop, recorded));
    }

    [Fact]
    public void Later_commits_and_other_rows_of_the_file_do_not_move_the_reference()
    {
        var accepted = Accept();
        shop.Commit("A little slower", "6%");
        shop.Write(Repository.Baseline, $"[\r\n  \"{OtherHash}\",\r\n  \"{Repository.Hash}\",\r\n  \"{Repository.Hash}\"\r\n]");
        var second = shop.Commit("Reformat and add rows", "12%");

        Assert.Equal(accepted, Origin(shop));
        Assert.Equal(second, Origin(shop, hash: OtherHash));
    }

    [Fact]
    public void A_squash_stands_in_for_the_recorded_commit_whether_or_not_that_is_present()
    {
        var recorded = RecordOnBranch();
        shop.Git("checkout", "main");
        shop.Git("merge", "--squash", "feature");
        var squash = shop.Commit("Squash");
        shop.Commit("Slow down", "slow");

        Assert.Equal(squash, Origin(shop, recorded));
        Assert.Equal(squash, Origin(shop.Clone("--single-branch"), recorded));
    }

    [Fact]
    public void A_rebased_commit_stands_in_for_the_recorded_one()
    {
        var recorded = RecordOnBranch();
        shop.Git("rebase", "main");
        var rebased = shop.Git("rev-parse", "HEAD");
        shop.Commit("Slow down", "slow");

        Assert.Equal(rebased, Origin(shop, recorded));
    }

    [Fact]
    public void A_merge_leads_to_the_commit_on_the_branch()
    {
        RecordOnBranch();
        var accepted = shop.Git("rev-parse", "HEAD");
        shop.Commit("Slow down", "slow");
        shop.Git("checkout", "main");
        shop.Git("merge", "--no-edit", "feature");

        Assert.Equal(accepted, Origin(shop));
    }

    [Fact]
    public void A_baseline_recorded_during_a_merge_leads_to_the_merge()
    {
        RecordOnBranch();
        shop.Git("merge", "--no-commit", "main");
        shop.Record(OtherHash);
        var merge = shop.Commit("Merge");
        shop.Commit("Slow down", "slow");

        Assert.Equal(merge, Origin(shop, hash: OtherHash));
    }

    [Fact]
    public void Moves_are_followed_even_when_the_last_is_not_committed()
    {
        var accepted = Accept();
        shop.Git("mv", "baselines", "größe [1]");
        shop.Commit("Move and slow down", "slow");
        shop.Git("mv", "größe [1]/Shop.Tests/net11.0/Cart.Total.json", "Basket.Total.json");
        shop.Commit("Rename", "slower");
        shop.Git("mv", "Basket.Total.json", "Trolley.Total.json");

        Assert.Equal(accepted, Origin(shop));
    }

    [Fact]
    public void A_reverted_baseline_leads_to_its_first_commit()
    {
        var accepted = Accept();
        shop.Record(OtherHash);
        shop.Commit("Accept a slowdown", "slow");
        shop.Record();
        shop.Commit("Take back only the baseline");

        Assert.Equal(accepted, Origin(shop));
    }

    [Fact]
    public void A_linked_worktree_has_its_own_head()
    {
        RecordOnBranch();
        var accepted = shop.Git("rev-parse", "HEAD");
        shop.Git("checkout", "main");
        var linked = new Repository(sandbox, sandbox.NewPath());
        shop.Git("worktree", "add", linked.Root, "feature");

        Assert.Equal(accepted, Origin(linked));
        Assert.Contains("is not committed", Refusal(shop));
    }

    [Fact]
    public void An_uncommitted_baseline_has_no_reference()
    {
        shop.Record();

        Assert.Contains("Cart.Total.json is not committed", Refusal(shop));
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    [InlineData(3)]
    public void The_edge_of_a_shallow_clone_is_never_taken_for_the_reference(int depth)
    {
        Accept();
        shop.Commit("Slow down", "slow");
        shop.Git("mv", "baselines", "moved");
        shop.Commit("Move");

        Assert.Contains("git fetch --unshallow", Refusal(shop.Clone($"--depth={depth}")));
    }

    [Fact]
    public void A_shallow_clone_that_is_deep_enough_serves()
    {
        shop.Commit("Between");
        var accepted = Accept();
        shop.Commit("Slow down", "slow");

        Assert.Equal(accepted, Origin(shop.Clone("--depth=3")));
    }

    [Fact]
    public void A_baseline_in_the_very_first_commit_is_not_mistaken_for_a_shallow_edge()
    {
        shop.Git("checkout", "--orphan", "fresh");
        var first = Accept();

        Assert.Equal(first, Origin(shop.Clone("--depth=1")));
    }

    [Fact]
    public void A_partial_clone_is_explained_and_fetches_nothing()
    {
        Accept();
        shop.Write(Repository.Baseline, $"[ \"{Repository.Hash}\" ]");
        shop.Commit("Reformat", "slow");
        shop.Git("config", "uploadpack.allowFilter", "true");
        var clone = shop.Clone("--filter=blob:none");
        var before = clone.Snapshot();

        Assert.Contains("Clone without --filter", Refusal(clone));
        Assert.Equal(before, clone.Snapshot());
    }

    [Fact]
    public void A_remembered_answer_is_dropped_when_history_is_rewritten()
    {
        var cache = sandbox.NewPath();
        var first = Accept();
        shop.Commit("Later");
        Assert.Equal(first, Origin(shop, cache: cache));
        shop.Commit("Later still");
        Assert.Equal(first, Origin(shop, cache: cache));

        shop.Git("reset", "--soft", first + "^");
        var rewritten = shop.Commit("Add the forgotten file", "complete");

        Assert.Equal(rewritten, Origin(shop, cache: cache));
    }

    [Fact]
    public void The_users_git_settings_do_not_change_the_answer()
    {
        var accepted = Accept();
        shop.Commit("Slow down", "slow");
        File.AppendAllText(shop.PathOf(".git/config"), "[color]\nui=always\ngrep=always\n[log]\nfollow=true\ndecorate=full\ndiffMerges=off\n[grep]\nlineNumber=true\n[format]\npretty=fuller\n");

        Assert.Equal(accepted, Origin(shop));
    }

    private string Accept()
    {
        shop.Record();
        return shop.Commit("Record", "accepted");
    }

    private string RecordOnBranch()
    {
        shop.Write("other.txt", "");
        shop.Commit("Move main on");
        shop.Git("checkout", "-b", "feature", "HEAD^");
        var recorded = shop.Commit("Speed up", "accepted");
        Accept();
        return recorded;
    }

    private string Origin(Repository repository, string? commit = null, string hash = Repository.Hash, string? cache = null) =>
        new BaselineHistory(new BuildCache(cache ?? sandbox.NewPath())).Find(repository.Reader, new(hash, commit), repository.PathOf(Repository.Baseline));

    private string Refusal(Repository repository) => Assert.Throws<BuildUnavailableException>(() => Origin(repository)).Message;
}
