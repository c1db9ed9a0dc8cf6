namespace PerfTest.Acceptance.Conformance;

/// <summary>Adds what happens once the library has regressed.</summary>
public abstract class AllScenarios : RecordingScenarios
{
    private protected AllScenarios(Story story, Framework framework)
        : base(story, framework)
    {
    }

    private Task<Aftermath> Regressed => Story.Regressed(Framework);

    [Fact]
    public async Task A_slowdown_fails_with_the_verdict_first_and_the_remedy_last()
    {
        var message = (await Regressed).Judged.Run["Computes"].Failed("Measured side by side").Message.Trim();

        Assert.Matches(@"^Computes is \S+ slower than its baseline \(limit 100%\)\.", message);
        Assert.EndsWith($"To accept: {Manual.Update} --filter \"FullyQualifiedName=Shop.Tests.JudgedBodies.Computes\"", message);
    }

    [Fact]
    public async Task A_failure_has_its_plot_attached_where_the_framework_has_attachments()
    {
        var attachments = (await Regressed).Judged.Run["Computes"].Attachments;

        Assert.Equal(Framework.Package != "PerfTest.Xunit", attachments.Any(path => File.ReadAllText(path).Contains("<svg")));
    }

    [Fact]
    public async Task Allocations_after_an_await_count_against_their_own_limit()
    {
        var run = (await Regressed).Judged.Run;

        run["AwaitsTask"].Failed("more than its baseline (limit 10%)");
        Assert.Matches(@"allocated +1\.\d\d KB +4\.\d\d KB", run["AwaitsValueTask"].Passed().Output);
    }

    [Fact]
    public async Task Only_what_is_measured_and_has_regressed_fails()
    {
        var run = (await Regressed).Judged.Run;

        run["MeasuresPart"].Passed("within its limit");
        run["InlineRows", "False"].Passed("within its limit");
        run["InlineRows", "True"].Failed("allocates");
        run["ObjectRows", "first"].Passed("within its limit");
        run["ObjectRows", "second"].Failed("allocates");
    }

    [Fact]
    public async Task An_exclusive_fixture_works_in_the_host_and_both_workers_at_once()
    {
        var judged = (await Regressed).Judged;

        judged.Run["Inherited"].Passed("within its limit", "Measured side by side");
        Assert.Contains(judged.Journals[0], journal => journal.Contains("class up"));
        Assert.Contains(WorkerLife, judged.Journals[1]);
        Assert.Contains(WorkerLife, judged.Journals[2]);
    }

    [Fact]
    public async Task Only_the_command_in_a_failure_changes_a_baseline_and_only_that_one()
    {
        var (before, after) = ((await Story.Recorded(Framework)).Baselines, await Regressed);

        Assert.Equal(before, after.Judged.Baselines);
        Assert.Equal(2, after.Accepted.Run.Results.Count);
        after.Accepted.Run["InlineRows", "True"].Passed("recorded");
        Assert.Contains("InlineRows", Assert.Single(after.Accepted.Baselines.Except(before)).Key);
    }

    [Fact]
    public async Task Smoke_mode_runs_each_body_once_in_the_host()
    {
        var smoke = (await Regressed).Smoke;

        Assert.Equal(9, smoke.Run.Results.Count(result => result.Passed("was not measured") is not null));
        Assert.Equal(WorkerLife, Assert.Single(Assert.Single(smoke.Journals)));
    }

    [Fact]
    public async Task A_test_explorer_finds_the_source_and_the_category()
    {
        var listed = (await Regressed).Listed;
        var test = Assert.Single(listed, test => test.Name.EndsWith("Computes", StringComparison.Ordinal));

        Assert.Equal(Framework.Family != "MSTest", test.Node.ToJsonString().Contains("Performance"));
        Assert.Equal(Assert.Single(listed, test => test.Name.EndsWith("IsOrdinary", StringComparison.Ordinal)).File, test.File);

        // There, NUnit's runner gives no test a location.
        if (Framework != Framework.NUnitOnTestingPlatform)
        {
            var line = 1 + Array.FindIndex(Story.Repository.Read("tests/Shop.Tests/Scenarios.cs").Split('\n'), text => text.Contains("void Computes"));
            Assert.EndsWith("Scenarios.cs", test.File);
            Assert.InRange(test.Line ?? 0, line - 1, line);
        }
    }

    [Fact]
    public async Task A_test_explorer_runs_one_row_alone() =>
        Assert.Single((await Regressed).Explored).Failed("InlineRows(true) allocates", "To accept");
}
