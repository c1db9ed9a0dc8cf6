using PerfTest.Reports;
using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Peer;

/// <summary>Ten tests of under 1 ms a call against BenchmarkDotNet's default job: how long the whole command takes, and whether the numbers agree.</summary>
internal sealed class SpeedSuite : ISuite
{
    private const double LeastFactor = 10, MostDifference = 0.05, ShortestNanoseconds = 50;

    private static readonly string[] Ten = ["Mix", "Sort", "Strings", "Json", "Hop", "Checksum", "Query", "Lookup", "Patterns", "Render"];

    public string Name => "speed";

    public async Task Run(Bench bench)
    {
        string[] names = [.. bench.Selection.Workloads.Select(workload => workload.Name).Intersect(Ten)];
        if (names.Length == 0)
        {
            return;
        }

        var corpus = await bench.Corpus();
        await corpus.Record(Sources.Usual, names);
        List<Command> ours = [];

        // Before and after the peer, since the machine's speed drifts by several percent in the minutes that it takes.
        await RunOurs();
        var (results, peerSeconds) = await new PeerProgram(corpus).Run(names, Variant.For(0, 0), Condition.Quiet, "--memory");
        await RunOurs();
        bench.Raw.Append(Name, new Race([.. ours], results, peerSeconds));

        async Task RunOurs()
        {
            for (var round = 0; round < bench.Selection.Rounds(3); round++)
            {
                var (observations, seconds) = await corpus.Judge(Sources.Usual, names, Variant.For(0, round), Condition.Quiet);
                ours.Add(new Command(observations, seconds));
            }
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        foreach (var race in raw.Read<Race>(Name))
        {
            var seconds = race.Ours.Average(command => command.Seconds);
            var all = race.Ours.SelectMany(command => command.Observations).ToList();
            var rows = all.GroupBy(each => each.Name).Select(group => new Row(
                group.Key, Stats.Median(group.Select(each => each.Nanoseconds)), Stats.Median(group.Select(each => each.Bytes)), race.Peer.GetValueOrDefault(group.Key))).ToList();
            var timed = rows.Where(row => row.Peer is not { Mean: <= ShortestNanoseconds }).ToList();

            page.Heading($"Against the default job of BenchmarkDotNet {PeerProgram.Version}");
            page.Targets(
                new Finding(
                    $"Whole command, {rows.Count} tests",
                    $"at least {LeastFactor}x less",
                    $"{seconds:0.0} s against {race.PeerSeconds:0.0} s: {race.PeerSeconds / seconds:0.0}x less, {seconds / rows.Count:0.00} s a test; {all.Count(each => each.Outcome == Ending.Passed)} of {all.Count} passed",
                    race.Ours.Length,
                    race.PeerSeconds / seconds >= LeastFactor),
                Agreement($"Reported time, bodies over {ShortestNanoseconds} ns", $"within {MostDifference:0%}", timed, row => Math.Abs(row.Difference ?? double.NaN) <= MostDifference),
                Agreement("Reported bytes", "equal", rows, row => row.Bytes == row.Peer?.Bytes));
            page.Paragraph("Both projects were built beforehand. BenchmarkDotNet ran once, between PerfTest's runs, with `--memory`; its time includes the program that it generates and builds on every run.");
            page.Table(
                ["Workload", "PerfTest", "BenchmarkDotNet", "Difference", "Bytes, PerfTest", "Bytes, BenchmarkDotNet"],
                rows.Select(row => new[] { row.Name, Units.Time(row.Nanoseconds), row.Peer is null ? "failed" : Units.Time(row.Peer.Mean), $"{row.Difference:+0.0%;-0.0%;0.0%}", $"{row.Bytes}", $"{row.Peer?.Bytes}" }));
        }
    }

    private static Finding Agreement(string measure, string target, List<Row> rows, Func<Row, bool> agrees)
    {
        var misses = rows.Where(row => !agrees(row)).Select(row => row.Name).ToList();
        return new Finding(measure, target, $"{rows.Count - misses.Count} agree{(misses.Count > 0 ? $"; not {string.Join(", ", misses)}" : "")}", rows.Count, misses.Count == 0);
    }

    private sealed record Command(Observation[] Observations, double Seconds);

    private sealed record Race(Command[] Ours, Dictionary<string, PeerResult> Peer, double PeerSeconds);

    private sealed record Row(string Name, double Nanoseconds, double Bytes, PeerResult? Peer)
    {
        public double? Difference => (Nanoseconds / Peer?.Mean) - 1;
    }
}
