using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Peer;

/// <summary>How long the whole command takes for ten tests of under 1 ms a call, against BenchmarkDotNet's default job.</summary>
internal sealed class SpeedSuite : ISuite
{
    private const double LeastFactor = 10;
    private const int Races = 3;

    private static readonly string[] Ten = ["Mix", "Sort", "Strings", "Json", "Hop", "Checksum", "Query", "Lookup", "Patterns", "Render"];

    public string Name => "speed";

    /// <summary>Those of the ten that were chosen.</summary>
    public static Workload[] Among(Selection selection) => Array.FindAll(selection.Workloads, workload => Ten.Contains(workload.Name));

    public async Task Run(Bench bench)
    {
        var names = Array.ConvertAll(Among(bench.Selection), workload => workload.Name);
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
            var (results, peerSeconds) = await new PeerProgram(corpus).Run(names, Variant.For(0, 0), Condition.Quiet, "--memory");
            Assert.Equal(names.Length, results.Count);
            bench.Raw.Append(Name, new Race([.. ours, await RunOurs(edit: 2), await RunOurs(edit: 3)], peerSeconds));
        }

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
        var tests = all.DistinctBy(each => each.Name).Count();

        page.Heading($"Against the default job of BenchmarkDotNet {PeerProgram.Version}");
        page.Targets(new Finding(
            $"Whole command, {tests} tests",
            $"at least {LeastFactor}x less",
            $"{seconds:0.0} s against {peerSeconds:0.0} s: {peerSeconds / seconds:0.0}x less, {seconds / tests:0.00} s a test; {all.Count(each => each.Outcome == Ending.Passed)} of {all.Count} passed",
            commands.Count,
            peerSeconds / seconds >= LeastFactor));
        page.Paragraph($"Both projects were built beforehand. BenchmarkDotNet ran {races.Count} times, between PerfTest's runs, with `--memory`; its time includes the program that it generates and builds on every run. The figures are medians of the runs.");
    }

    private sealed record Command(Observation[] Observations, double Seconds);

    private sealed record Race(Command[] Ours, double PeerSeconds);
}
