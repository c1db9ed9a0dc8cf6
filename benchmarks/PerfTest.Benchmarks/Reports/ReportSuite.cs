using System.Diagnostics;
using System.Runtime.Loader;
using PerfTest.Reports;
using PerfTest.Tests.Reports;

namespace PerfTest.Benchmarks.Reports;

/// <summary>What result files, the summary and the reports add to a run, and how long <c>perftest history</c> takes.</summary>
internal sealed class ReportSuite : ISuite
{
    private const int Commits = 1000, TestsInHistory = 10;
    private const string History = "`perftest history` over 1,000 commits";

    private static readonly (string Measure, int Tests, double TargetSeconds)[] Runs = [("Added to a run of ten tests", 10, 0.3), ("Added to a run of 1,000 tests", 1000, 2)];

    public string Name => "reports";

    public async Task Run(Bench bench)
    {
        using var shop = await UserRepository.Create(Framework.Xunit);
        var perftest = await InstalledTool.In(shop);
        var random = new Random(1);
        await BaselineLog.Import(shop, Enumerable.Range(0, Commits).Select(i => ($"Cases.Test{i % TestsInHistory}", (i < Commits / 2 ? 100 : 150) + (5 * random.NextDouble()))));

        for (var round = 0; round < bench.Selection.Rounds(5); round++)
        {
            foreach (var (measure, tests, _) in Runs)
            {
                var handOver = Directory.CreateDirectory(shop.Beside($"hand-over-{round}-{tests}")).FullName;
                bench.Raw.Append(Name, new Timing(measure, Cold<Func<string, int, double>>(typeof(ReportSuite), nameof(SaveAll))(handOver, tests) + End(handOver, tests)));
            }

            var clock = Stopwatch.StartNew();
            Assert.Contains("% at ", await shop.Command(perftest, ["history"]).Succeed());
            bench.Raw.Append(Name, new Timing(History, clock.Elapsed.TotalSeconds));
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        var times = raw.Read<Timing>(Name).ToLookup(timing => timing.Measure, timing => timing.Seconds);
        if (!times.Contains(History))
        {
            return;
        }

        page.Heading("Reports");
        page.Paragraph(
            "Made-up results of three pairs of 60 slices each go through the real code: the histogram, plot and files of each test, then the summary and reports. " +
            $"PerfTest is loaded afresh for both halves, so compiling it counts; the runtime's own libraries stay warm after the first round. The history holds {TestsInHistory} tests. Each figure is the median, then the range.");
        page.Targets(Runs.Select(run => (run.Measure, run.TargetSeconds)).Append((Measure: History, TargetSeconds: 5)).Select(target =>
        {
            double[] sorted = [.. times[target.Measure].Order()];
            var median = sorted[sorted.Length / 2];
            return new Finding(target.Measure, $"under {target.TargetSeconds} s", $"{median:0.00} s ({sorted[0]:0.00} to {sorted[^1]:0.00})", sorted.Length, median < target.TargetSeconds);
        }));
    }

    /// <summary>The test host's half.</summary>
    public static double SaveAll(string handOver, int tests)
    {
        var results = MadeUp.Many(tests);
        var clock = Stopwatch.StartNew();
        var files = new ResultWriter(new ResultFolder(handOver + "-results"), "run", handOver);
        files.Announce(handOver);
        foreach (var result in results)
        {
            Assert.Contains("current  |", Messages.Report(result).Output);
            Assert.Single(files.Save(result.Test, MadeUp.Saved(result)));
        }

        return clock.Elapsed.TotalSeconds;
    }

    /// <summary>The logger's half.</summary>
    private static double End(string handOver, int tests)
    {
        var clock = Stopwatch.StartNew();
        Assert.Matches($@"{tests} compared.*\s+Report: ", Cold<Func<string, string>>(typeof(RunEnd), nameof(RunEnd.FromHandOver))(handOver));
        return clock.Elapsed.TotalSeconds;
    }

    private static T Cold<T>(Type type, string method)
        where T : Delegate
    {
        var context = new AssemblyLoadContext(null);
        context.LoadFromAssemblyPath(typeof(RunEnd).Assembly.Location);
        return context.LoadFromAssemblyPath(type.Assembly.Location).GetType(type.FullName!)!.GetMethod(method)!.CreateDelegate<T>();
    }

    private sealed record Timing(string Measure, double Seconds);
}
