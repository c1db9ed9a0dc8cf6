using PerfTest.Reports;
using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Peer;

/// <summary>
/// Whether PerfTest and BenchmarkDotNet's default job report the same time and bytes. Each command runs one workload, since
/// a shared host is seldom quiet for all ten, and is made again until enough of them have met a quiet host.
/// </summary>
internal sealed class AgreementSuite : ISuite
{
    private const double MostDifference = 0.05, ShortestNanoseconds = 50;

    /// <summary>The peer's default job is one launch, and a launch can land several percent off.</summary>
    private const int QuietRuns = 3;

    private const int TriesForARun = 3;

    public string Name => "agreement";

    public async Task Run(Bench bench)
    {
        var workloads = SpeedSuite.Among(bench.Selection);
        if (workloads.Length == 0)
        {
            return;
        }

        var corpus = await bench.Corpus();
        await corpus.Record(Sources.Usual, workloads.Select(workload => workload.Name));
        var (peer, variant, wanted) = (new PeerProgram(corpus), Variant.For(0, 0), bench.Selection.Rounds(QuietRuns));
        for (var round = 0; round < TriesForARun * wanted; round++)
        {
            foreach (var workload in workloads)
            {
                await Take(workload.Name, byPeer: false);
                await Take(workload.Name, byPeer: true);
                if (workload.IsAsync)
                {
                    await Take(workload.Name + PeerProgram.Awaited, byPeer: true);
                }
            }
        }

        async Task Take(string name, bool byPeer)
        {
            if (bench.Raw.Read<Reading>(Name).Count(each => each.Name == name && each.ByPeer == byPeer && each.IsQuiet()) < wanted)
            {
                var ((nanoseconds, bytes), calmShare) = await HostWatch.During(() => byPeer ? RunPeer(name) : RunOurs(name));
                bench.Raw.Append(Name, new Reading(name, byPeer, nanoseconds, bytes, calmShare));
                Console.WriteLine($"{Name} {name}, {(byPeer ? "BenchmarkDotNet" : "PerfTest")}: {Units.Time(nanoseconds)}, host {calmShare:0%} calm");
            }
        }

        async Task<(double, double)> RunPeer(string name)
        {
            var result = (await peer.Run([name], variant, Condition.Quiet, "--memory")).Results[name];
            return (result.Mean, result.Bytes!.Value);
        }

        async Task<(double, double)> RunOurs(string name)
        {
            var result = (await corpus.Judge(Sources.Usual, [name], variant, Condition.Quiet)).Observations[0];
            Assert.True(result.IsJudged, $"{name} was not judged: {result.Message}");
            return (result.Nanoseconds, result.Bytes);
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Reading>(Name) is not [_, ..] readings)
        {
            return;
        }

        var peer = readings.Where(each => each.ByPeer).ToLookup(each => each.Name);
        var rows = readings.Where(each => !each.ByPeer).GroupBy(each => each.Name).Select(ours => new Row(ours.Key, new Runs([.. ours]), new Runs([.. peer[ours.Key]]))).ToList();
        var awaited = rows.Where(row => peer.Contains(row.Name + PeerProgram.Awaited))
            .Select(row => new Row($"{row.Name}, awaited", row.Ours, new Runs([.. peer[row.Name + PeerProgram.Awaited]])));

        page.Heading($"Reported time and bytes against BenchmarkDotNet {PeerProgram.Version}");
        page.Targets(
            Agreement($"Time on a quiet host, bodies over {ShortestNanoseconds} ns", $"within {MostDifference:0%}", rows.FindAll(row => row.Ours.Nanoseconds > ShortestNanoseconds), row => double.IsNaN(row.QuietDifference) ? null : Math.Abs(row.QuietDifference) <= MostDifference),
            Agreement("Bytes", "equal", rows, row => row.Ours.Bytes == row.Peer.Bytes));
        page.Paragraph($"BenchmarkDotNet ran its default job with `--memory`. A command counts as quiet if a fixed loop, timed 20 times a second beside it, had its core to itself in {HostWatch.QuietShare:0%} of the looks. Differences are between medians.");
        page.Paragraph("BenchmarkDotNet blocks a thread on every asynchronous call, and PerfTest awaits it. A row marked as awaited, which counts toward no target, has BenchmarkDotNet await 100 calls at a time.");
        page.Table(
            ["Workload", "PerfTest, quiet", "BenchmarkDotNet, quiet", "Difference, quiet", "Difference, all runs", "All runs", "Bytes, PerfTest", "Bytes, BenchmarkDotNet"],
            rows.Concat(awaited).Select(row => new[]
            {
                row.Name, row.Ours.QuietTimes, row.Peer.QuietTimes, Percent(row.QuietDifference), Percent((row.Ours.Nanoseconds / row.Peer.Nanoseconds) - 1),
                $"{row.Ours.All.Length} and {row.Peer.All.Length}", $"{row.Ours.Bytes}", $"{row.Peer.Bytes}",
            }));
    }

    private static string Percent(double difference) => double.IsNaN(difference) ? "-" : $"{difference:+0.0%;-0.0%;0.0%}";

    /// <summary>A workload that cannot be told is named apart, and keeps the target from being met.</summary>
    private static Finding Agreement(string measure, string target, List<Row> rows, Func<Row, bool?> agrees)
    {
        var names = rows.ToLookup(agrees, row => row.Name);
        var agreeing = names[true].Count();
        return new Finding(measure, target, $"{agreeing} agree{Named("not", false)}{Named("no quiet run of both tools on", null)}", rows.Count, agreeing == rows.Count);

        string Named(string words, bool? key) => names.Contains(key) ? $"; {words} {string.Join(", ", names[key])}" : "";
    }

    private sealed record Reading(string Name, bool ByPeer, double Nanoseconds, double Bytes, double CalmShare)
    {
        public bool IsQuiet() => CalmShare >= HostWatch.QuietShare;
    }

    /// <summary>One tool's commands on one workload. A figure with no command behind it is NaN.</summary>
    private sealed record Runs(Reading[] All)
    {
        public double Nanoseconds => Median(All, each => each.Nanoseconds);

        public double QuietNanoseconds => Median(Quiet, each => each.Nanoseconds);

        public double Bytes => Median(All, each => each.Bytes);

        public string QuietTimes => Quiet is [] ? "none" : string.Join(", ", Quiet.Select(each => Units.Time(each.Nanoseconds)));

        private Reading[] Quiet => Array.FindAll(All, each => each.IsQuiet());

        private static double Median(Reading[] readings, Func<Reading, double> value) => readings is [] ? double.NaN : Stats.Median(readings.Select(value));
    }

    private sealed record Row(string Name, Runs Ours, Runs Peer)
    {
        public double QuietDifference => (Ours.QuietNanoseconds / Peer.QuietNanoseconds) - 1;
    }
}
