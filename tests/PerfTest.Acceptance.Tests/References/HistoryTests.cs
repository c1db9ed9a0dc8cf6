namespace PerfTest.Acceptance.References;

public class HistoryTests
{
    [Fact, Trait("Run", "Thorough")]
    public async Task Another_machine_judges_time_after_history_was_rewritten_and_small_slowdowns_add_up()
    {
        using var library = await UserRepository.Create(Framework.Xunit);
        library.SetWork(1);
        await library.Commit("Start");

        // The code under test is a submodule, and the version comes from a tag.
        using var shop = await Shop.Create();
        File.Delete(shop.PathOf(Shop.Library));
        await shop.Git("-c", "protocol.file.allow=always", "submodule", "add", library.Root, "vendor");
        shop.AddToProject(UserRepository.LibraryProject, $"""<ItemGroup><Compile Include="../../vendor/{Shop.Library}" /></ItemGroup>""");
        shop.AddPackage(UserRepository.LibraryProject, "MinVer", "8.0.0");
        shop.AddTest("""[PerfFact(MaxRegression = "200%")] public void Versioned() { Assert.Equal(4, typeof(Cart).Assembly.GetName().Version!.Major); Perf.Measure(() => Thread.SpinWait(100)); }""");
        await shop.Commit("Start");
        await shop.Git("tag", "4.0.0");

        await shop.Git("checkout", "-b", "feature");
        await shop.Commit("Add perf tests");
        (await shop.Test(Shop.Record))["Total"].Passed("recorded");
        shop.PretendRecordedElsewhere();
        await shop.Commit("Record");
        await shop.Git("checkout", "main");
        await shop.Git("merge", "--squash", "feature");
        await shop.Git("branch", "-D", "feature");
        shop.Write("global.json", """{ "sdk": { "version": "8.0.100", "rollForward": "disable" } }""");
        await shop.Commit("Speed up the cart");
        await shop.Git("rebase", "--force-rebase", "--committer-date-is-author-date", "--signoff", "4.0.0");
        var accepted = $"{Shop.SideBySide} {(await shop.Git("rev-parse", "HEAD"))[..7]} \"Speed up the cart\"";

        File.Delete(shop.PathOf("global.json"));
        await shop.Git("mv", "baselines", "perf");
        await SlowDown(shop, library, 2);

        using var clone = await shop.Clone();
        await clone.Git("-c", "protocol.file.allow=always", "submodule", "update", "--init");
        var before = await State(clone);
        var first = await clone.Test("PERFTEST_BASELINES=perf", "CI=true");
        first["Total"].Passed(accepted);
        first["Versioned"].Passed(accepted);
        Assert.Single(first.Results, result => result.Output.Contains("from git history", StringComparison.Ordinal));
        Assert.Equal(before, await State(clone));

        // Again only twice the commit before, and in a linked worktree with a cache of its own.
        await SlowDown(shop, library, 4);
        var linked = shop.Beside("linked");
        await shop.Git("worktree", "add", "--detach", linked);
        await shop.Git("-C", linked, "-c", "protocol.file.allow=always", "submodule", "update", "--init");
        var second = await shop.Test(new TestOptions
        {
            Project = Path.Combine(linked, UserRepository.TestProject),
            Filter = "Total",
            Variables = ["PERFTEST_BASELINES=perf", $"PERFTEST_CACHE={shop.Beside("empty")}"],
        });
        second["Total"].Failed("slower than its baseline", accepted);
    }

    [Fact]
    public async Task Without_a_reference_bytes_are_judged_and_time_never_passes_unseen()
    {
        using var shop = await Shop.Create();
        shop.Write("src/Shop/Receipt.cs", "namespace Shop; public static class Receipt { public static byte[] Print() => new byte[1000]; }");
        shop.AddTest("""[PerfFact(MaxRegression = "1ms")] public void Print() => Perf.Consume(Receipt.Print());""");
        await shop.Commit("Start");
        (await shop.Test(Shop.Record))["Total"].Passed("recorded");
        await shop.Commit("Record");
        shop.SetWork(30);
        await shop.Commit("Slow down");

        // Here the baselines seem to have come in with the slow commit.
        using var shallow = await shop.Clone("--depth=1");
        var sameMachine = await shallow.Test();
        sameMachine["Print"].Passed("Compared with stored times", "git fetch --unshallow");
        sameMachine["Total"].Failed("slower than its baseline", "Compared with stored times");

        shallow.PretendRecordedElsewhere();
        shallow.Replace("src/Shop/Receipt.cs", "1000", "4000");
        var inCi = await shallow.Test("CI=true");
        inCi["Total"].Failed("was not compared", "shallow", "fetch-depth: 0");
        inCi["Print"].Failed("allocates", "more than its baseline");

        var total = new TestOptions { Filter = "Total" };
        Directory.Move(shallow.PathOf(".git"), shallow.Beside("git"));
        (await shallow.Test(total))["Total"].Skipped("was not compared", "is not a git repository");

        // Only the output and the baselines reach a machine without the sources.
        var dropped = shallow.Beside("dropped");
        Directory.Move(shallow.PathOf("tests/Shop.Tests/bin/Release/net11.0"), dropped);
        Directory.Move(shallow.PathOf("baselines"), Path.Combine(dropped, "baselines"));
        Directory.Delete(shallow.PathOf("tests"), recursive: true);
        var bare = await shallow.Command("dotnet", ["test", Path.Combine(dropped, "Shop.Tests.dll")], "CI=true").Finish();
        Assert.Contains("the sources of Shop.Tests are not here", bare.Console);
        Assert.Contains("more than its baseline", bare.Console);
    }

    [NeedsFact(NeedsFactAttribute.GitLfs), Trait("Run", "Thorough")]
    public async Task The_reference_reads_the_real_data_of_a_file_in_Git_LFS()
    {
        using var shop = await Shop.Create();
        var path = $"PATH={Path.GetDirectoryName(NeedsFactAttribute.PathOf(NeedsFactAttribute.GitLfs))}{Path.PathSeparator}{Environment.GetEnvironmentVariable("PATH")}";
        shop.Write("tests/Shop.Tests/orders.dat", "real");
        shop.AddToProject(UserRepository.TestProject, """<ItemGroup><None Update="orders.dat" CopyToOutputDirectory="Always" /></ItemGroup>""");
        shop.AddTest("""[PerfFact(MaxRegression = "200%")] public void Reads() { Assert.Equal("real", File.ReadAllText("orders.dat")); Perf.Measure(() => Cart.Total()); }""");
        foreach (var command in new[] { "lfs install --local", "lfs track *.dat", "add --all", "-c user.name=Test -c user.email=test@example.invalid commit --no-gpg-sign -m Start" })
        {
            await shop.Command("git", command.Split(' '), path).Succeed();
        }

        Assert.Contains("git-lfs", await shop.Git("show", "HEAD:tests/Shop.Tests/orders.dat"));
        (await shop.Test(new TestOptions { Filter = "Reads", Variables = ["PERFTEST_AGAINST=HEAD", path] }))["Reads"].Passed(Shop.SideBySide);
    }

    private static async Task SlowDown(UserRepository shop, UserRepository library, int times)
    {
        library.SetWork(times);
        await library.Commit("Slow down");
        await shop.Git("-C", "vendor", "pull", "--ff-only", "origin", "main");
        await shop.Commit("Update the submodule");
    }

    private static async Task<string[]> State(UserRepository clone) =>
    [
        Checkout.Fingerprint([clone.PathOf(".git/index")]),
        await clone.Git("--no-optional-locks", "status", "--porcelain"),
        await clone.Git("show-ref", "--head"),
        await clone.Git("worktree", "list"),
    ];
}
