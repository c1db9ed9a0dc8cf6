using PerfTest.Reports;
using PerfTest.Verdicts;
using static PerfTest.Tests.Reports.MadeUp;

namespace PerfTest.Tests.Reports;

public sealed class ResultFolderTests : IDisposable
{
    private readonly ResultFolder folder = new(Directory.CreateTempSubdirectory("perftest-").FullName);

    public void Dispose() => Directory.Delete(folder.Path, recursive: true);

    [Fact]
    public void The_report_holds_every_host_of_this_run_and_nothing_of_another()
    {
        Save("yesterday", Result("Old"));
        Save("today", Result("First"));
        folder.Publish(Save("today", Result("Second")));

        Assert.Equal(["First", "Second"], ResultFormat.Read(folder.LastResults).Select(result => result.Test.Method));
    }

    [Fact]
    public void Old_runs_go_and_the_users_own_folders_stay()
    {
        var mine = Directory.CreateDirectory(Path.Combine(folder.Path, "runs", "run-of-mine"));
        mine.LastWriteTimeUtc = DateTime.UnixEpoch;
        var runs = Enumerable.Range(0, ResultFolder.MostRuns + 2).Select(i => Save($"{i}", Result("Test"))).ToList();
        runs.ForEach(run => Directory.SetLastWriteTimeUtc(run, DateTime.UnixEpoch.AddDays(1 + runs.IndexOf(run))));

        folder.Publish(runs[^1]);

        Assert.Equal(runs.Skip(2).Reverse(), folder.Runs);
        Assert.True(Directory.Exists(mine.FullName));
    }

    [Fact]
    public void Paths_output_and_exceptions_are_not_saved()
    {
        var skipped = Result("Read", verdict: Verdict.NotCompared, row: "\"/home/ada/shop/a.txt\", \"/api/orders\"") with
        {
            Problems = [@"git failed in /home/ada/shop/src, /home/ada/.cache, /mnt/ada/cache and C:\Users\ada\cache."],
            Output = "password",
        };
        var failed = new TestResult(skipped.Test, Verdict.Failed) { Problems = ["password"], StackTrace = "/home/ada" };

        Assert.DoesNotMatch("ada|password", ResultFormat.Write([Saved(skipped) with { Environment = Saved(skipped).Environment with { Cpu = "" } }, Saved(failed)]));
        Assert.Equal("git failed in ./src, ~/.cache, .../cache and .../cache.", Saved(skipped).Problems[0]);
        Assert.Equal("\"./a.txt\", \"/api/orders\"", Saved(skipped).Test.Row);
    }

    [Theory]
    [InlineData("\"format\":1", "\"format\":2", "Upgrade PerfTest")]
    [InlineData("\"notes\":[]", "\"notes\":null", "incomplete")]
    [InlineData("]}]}]}", "", "cut short")]
    public void A_damaged_result_is_refused_with_its_cause(string old, string replacement, string cause)
    {
        File.WriteAllText(folder.LastResults, ResultFormat.Write(Saved(Result("Test"))).Replace(old, replacement));

        Assert.Contains(cause, Assert.Throws<PerfTestException>(() => ResultFormat.Read(folder.LastResults)).Message);
    }

    private string Save(string key, TestResult result) => Path.GetDirectoryName(ResultFolder.Save(folder.Run(key), result.Test, ".json", ResultFormat.Write(Saved(result))))!;
}
