namespace PerfTest.Acceptance.Conformance;

/// <summary>What one recording run of the suite shows. Every framework version runs these.</summary>
public abstract class RecordingScenarios : IClassFixture<Story>
{
    private protected static readonly string[] WorkerLife = ["assembly up", "class up", "test up", "body", "test down", "class down", "assembly down"];

    private protected RecordingScenarios(Story story, Framework framework) => (Story, Framework) = (story, framework);

    private protected Story Story { get; }

    private protected Framework Framework { get; }

    private Task<Chapter> Recorded => Story.Recorded(Framework);

    [Theory]
    [InlineData("Computes", 1)]
    [InlineData("AwaitsTask", 1)]
    [InlineData("AwaitsValueTask", 1)]
    [InlineData("MeasuresPart", 1)]
    [InlineData("InlineRows", 2)]
    [InlineData("ObjectRows", 2)]
    [InlineData("Generic", 1)]
    [InlineData("Inherited", 1)]
    [InlineData("WithinTimeout", 1)]
    [InlineData("Prints", 1)]
    public async Task Records_each_row_and_says_so(string method, int rows)
    {
        var recorded = await Recorded;

        Assert.Equal(rows, recorded.Run.Rows(method).Count(row => row.Passed("recorded baselines/", "allocated") is not null));
        Assert.True(recorded.HasBaseline(method));
    }

    [Theory]
    [InlineData("Throws", "planted in the body")]
    [InlineData("Throws", "Scenarios.cs:line")]
    [InlineData("BadSetUp.Body", "planted in the set-up")]
    [InlineData("BadTearDown.Body", "planted in the tear-down")]
    [InlineData("Dies", "exited with code 42")]
    [InlineData("Hangs", "timed out after 100 ms")]
    [InlineData("HasBadOption", "MaxRegression = \"10\"")]
    public async Task A_fault_fails_one_test_with_its_cause_and_writes_no_baseline(string method, string cause)
    {
        var recorded = await Recorded;

        recorded.Run[method].Failed(cause);
        Assert.False(recorded.HasBaseline(method));
        Assert.NotEqual(0, recorded.Run.ExitCode);
    }

    [Fact]
    public async Task Workers_run_every_fixture_around_the_body_and_the_host_only_the_shared_ones()
    {
        var recorded = await Recorded;

        var workers = recorded.Journals[1].Concat(recorded.Journals[2]).Where(journal => journal.Contains("body")).ToList();
        Assert.NotEmpty(workers);
        Assert.All(workers, journal => Assert.Equal(WorkerLife, journal));
        Assert.Equal(["assembly down", "assembly up", "class down", "class up", "ordinary"], Assert.Single(recorded.Journals[0]).Order());
        recorded.Run["IsOrdinary"].Passed();
    }

    [Theory]
    [InlineData("Inherited")]
    [InlineData("MeasuresPart")]
    [InlineData("Prints")]
    public async Task What_set_up_and_the_framework_allocate_is_left_out(string method) =>
        Assert.Matches(@"allocated +0 B", (await Recorded).Run[method].Output);

    [Fact]
    public async Task What_the_test_writes_reaches_its_output() => (await Recorded).Run["Writes"].Passed("written by the test");

    [Fact]
    public async Task A_skipped_test_keeps_its_reason()
    {
        var recorded = await Recorded;

        recorded.Run["Skipped"].Skipped("not today");
        Assert.False(recorded.HasBaseline("Skipped"));
    }

    [Fact]
    public async Task Rows_that_look_alike_are_measured_apart()
    {
        var rows = (await Recorded).Run.Rows("TwinRows").OrderBy(row => row.Outcome).ToList();

        Assert.Equal(2, rows.Count);
        rows[0].Failed("only the first twin");
        rows[1].Passed("recorded");
    }

    [Fact]
    public async Task The_framework_keeps_its_own_conventions()
    {
        var run = (await Recorded).Run;

        if (Framework.Package != "PerfTest.Xunit")
        {
            run["SeesContext"].Passed("recorded");
            run["SkipsItself"].Skipped("not here");
        }

        if (Framework.Family == "MSTest")
        {
            Assert.Equal(2, run.Rows("UnnamedTwins").Count(row => row.Failed("Give each a DisplayName") is not null));
        }
        else
        {
            run["ReturnsValue"].Passed("1.00 KB");
        }

        if (Framework.Family == "Xunit")
        {
            run["RunsUnwound"].Passed("recorded");
        }

        if (Framework.Package == "PerfTest.Xunit")
        {
            run["SkipsTheRunners"].Passed("recorded");
            run["HasHook"].Passed("recorded");
            run["HasUnseenFixture"].Passed("recorded");
            run["SpoilsDispose"].Failed("Expected this to reach the report");
            Assert.DoesNotContain(nameof(System.Reflection.TargetInvocationException), run["NeverConstructed"].Failed("planted in the constructor").Message);
        }

        if (Framework.Package == "PerfTest.Xunit.V3")
        {
            run["Notifies"].Passed("recorded");
        }

        if (Framework.Family == "NUnit")
        {
            run["Expects", "2"].Passed("recorded");
            run["Expects", "3"].Failed("But was:  9");
            run["HasMaxTime"].Failed("[PerfTest(MaxTime");
            Assert.Equal(["Failed", "Passed"], run.Rows("FixtureRows").Select(row => row.Outcome).Order());
        }
    }
}
