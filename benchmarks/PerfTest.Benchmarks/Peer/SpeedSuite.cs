using PerfTest.Reports;
using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Peer;

/// <summary>Ten tests of under 1 ms a call against BenchmarkDotNet's default job: how long the whole command takes, and whether the numbers agree.</summary>
internal sealed class SpeedSuite : ISuite
{
    private const double LeastFactor = 10, MostDifference = 0.05, ShortestNanoseconds = 50;

    /// <summary>The peer's default job is one launch, and a launch can land several percent off.</summary>
    private const int Races = 3;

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
        for (var race = 0; race < bench.Selection.Rounds(Races); race++)
        {
            // Before and after the peer, since the machine's speed drifts by several percent in the minutes that it takes.
            List<Command> ours = [await RunOurs(edit: 0), await RunOurs(edit: 1)];
            var (results, peerSeconds) = await RunPeer(names);
            foreach (var name in bench.Selection.Workloads.Where(workload => workload.IsAsync).Select(workload => workload.Name).Intersect(names))
            {
                results = results.Concat((await RunPeer([name + PeerProgram.Awaited])).Results).ToDictionary();
            }

            bench.Raw.Append(Name, new Race([.. ours, await RunOurs(edit: 2), await RunOurs(edit: 3)], results, peerSeconds));
        }

        Task<(Dictionary<string, PeerResult> Results, double Seconds)> RunPeer(string[] benchmarks) =>
            new PeerProgram(corpus).Run(benchmarks, Variant.For(0, 0), Condition.Quiet, "--memory");

        async Task<Command> RunOurs(int edit)
        {
            var (observations, seconds) = await corpus.Judge(Sources.Usual, names, Variant.For(0, edit), Condition.Quiet);
            return new Command(observations, seconds);
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Race>(Name) is not [_, ..] races)
        {
            return;
        }

        var commands = races.SelectMany(race => race.Ours).ToList();
        var (seconds, peerSeconds) = (Stats.Median(commands.Select(command => command.Seconds)), Stats.Median(races.Select(race => race.PeerSeconds)));
        var all = commands.SelectMany(command => command.Observations).ToList();
        var peer = races.SelectMany(race => race.Peer.Values).ToLookup(result => result.Name);
        var rows = all.GroupBy(each => each.Name).Select(group => new Row(
            group.Key, Stats.Median(group.Select(each => each.Nanoseconds)), Stats.Median(group.Select(each => each.Bytes)), [.. peer[group.Key]])).ToList();

        page.Heading($"Against the default job of BenchmarkDotNet {PeerProgram.Version}");
        page.Targets(
            new Finding(
                $"Whole command, {rows.Count} tests",
                $"at least {LeastFactor}x less",
                $"{seconds:0.0} s against {peerSeconds:0.0} s: {peerSeconds / seconds:0.0}x less, {seconds / rows.Count:0.00} s a test; {all.Count(each => each.Outcome == Ending.Passed)} of {all.Count} passed",
                commands.Count,
                peerSeconds / seconds >= LeastFactor),
            Agreement($"Reported time, bodies over {ShortestNanoseconds} ns", $"within {MostDifference:0%}", rows.FindAll(row => row.PeerNanoseconds is not <= ShortestNanoseconds), row => Math.Abs(row.Difference) <= MostDifference),
            Agreement("Reported bytes", "equal", rows, row => row.Bytes == row.PeerBytes));
        page.Paragraph($"Both projects were built beforehand. BenchmarkDotNet ran {races.Count} times, between PerfTest's runs, with `--memory`; its time includes the program that it generates and builds on every run. All figures are medians of the runs.");
        page.Paragraph("BenchmarkDotNet blocks a thread on every asynchronous call, and PerfTest awaits it. A row marked as awaited, which counts toward no target, has BenchmarkDotNet await 100 calls at a time.");
        page.Paragraph("Its mean includes a noisy host's slow spells, which PerfTest tries to leave out. Its fastest iteration has the least of them, and counts toward no target either.");
        var awaited = rows.Select(row => row with { Name = $"{row.Name}, awaited", Peer = [.. peer[row.Name + PeerProgram.Awaited]] }).Where(row => row.Peer is not []);
        page.Table(
            ["Workload", "PerfTest", "BenchmarkDotNet", "Difference", "BenchmarkDotNet's runs", "Against its fastest iteration", "Bytes, PerfTest", "Bytes, BenchmarkDotNet"],
            rows.Concat(awaited).Select(row => new[]
            {
                row.Name, Units.Time(row.Nanoseconds), row.Peer is [] ? "failed" : Units.Time(row.PeerNanoseconds), $"{row.Difference:+0.0%;-0.0%;0.0%}",
                string.Join(", ", row.Peer.Select(result => Units.Time(result.Mean))), $"{row.DifferenceFromFastest:+0.0%;-0.0%;0.0%}", $"{row.Bytes}", $"{row.PeerBytes}",
            }));
    }

    private static Finding Agreement(string measure, string target, List<Row> rows, Func<Row, bool> agrees)
    {
        var misses = rows.Where(row => !agrees(row)).Select(row => row.Name).ToList();
        return new Finding(measure, target, $"{rows.Count - misses.Count} agree{(misses.Count > 0 ? $"; not {string.Join(", ", misses)}" : "")}", rows.Count, misses.Count == 0);
    }

    private sealed record Command(Observation[] Observations, double Seconds);

    private sealed record Race(Command[] Ours, Dictionary<string, PeerResult> Peer, double PeerSeconds);

    private sealed record Row(string Name, double Nanoseconds, double Bytes, PeerResult[] Peer)
    {
        public double PeerNanoseconds => PeerMedian(result => result.Mean);

        public double PeerBytes => PeerMedian(result => result.Bytes ?? double.NaN);

        public double Difference => (Nanoseconds / PeerNanoseconds) - 1;

        public double DifferenceFromFastest => (Nanoseconds / PeerMedian(result => result.Iterations.Min())) - 1;

        private double PeerMedian(Func<PeerResult, double> value) => Peer is [] ? double.NaN : Stats.Median(Peer.Select(value));
    }
}
