using Perfolizer.Mathematics.SignificanceTesting.Base;
using Perfolizer.Mathematics.SignificanceTesting.MannWhitney;
using Perfolizer.Metrology;
using PerfTest.Benchmarks.Rates;
using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Peer;

/// <summary>The gate that people build from BenchmarkDotNet: a short job, a stored result and a rank test at 10%.</summary>
internal sealed class PeerGateSuite : ISuite
{
    public const string File = "peer";

    private const double Limit = 0.1, Significance = 0.05;

    /// <summary>The short job's own three iterations could never make a rank test significant, so it gets more and shorter ones.</summary>
    private static readonly string[] Job = ["--job", "short", "--warmupCount", "6", "--iterationCount", "10", "--iterationTime", "100"];

    public string Name => File;

    public async Task Run(Bench bench)
    {
        string[] names = [.. bench.Selection.Workloads.Select(workload => workload.Name)];
        if (names.Length == 0)
        {
            return;
        }

        var peer = new PeerProgram(await bench.Corpus());
        var (stored, _) = await peer.Run(names, Variant.Accepted, Condition.Quiet, Job);
        foreach (var (variant, condition, _) in bench.Rounds((0, 1), (5, 1), (15, 1), (20, 1)))
        {
            var (results, seconds) = await peer.Run(names, variant, condition, Job);
            bench.Keep(File, ([.. names.Select(name => Judge(
                new Observation(name, variant.Slowdown, variant.Edit, condition, Ending.Lost) { Seconds = seconds / names.Length },
                stored.GetValueOrDefault(name),
                results.GetValueOrDefault(name)))], seconds));
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Observation>(File) is [_, ..] all)
        {
            page.Heading($"The same targets for a gate built on BenchmarkDotNet {PeerProgram.Version}");
            page.Paragraph($"`{string.Join(' ', Job)}`, against a result stored on the quiet machine. It fails when a one-sided Mann-Whitney test finds it over {Limit:0%} slower at p < {Significance}. A verdict took {RateTables.MeanSeconds(all)}.");
            page.Rates(all, [.. RatesSuite.Targets, RateTarget.NotJudged]);
        }
    }

    private static Observation Judge(Observation lost, PeerResult? stored, PeerResult? current)
    {
        if (stored is null || current is null)
        {
            return lost;
        }

#pragma warning disable CS0618 // It is the test that BenchmarkDotNet itself offers.
        var test = MannWhitneyTest.Instance.Perform(new Pragmastat.Sample(current.Iterations), new Pragmastat.Sample([.. stored.Iterations.Select(time => time * (1 + Limit))]), AlternativeHypothesis.Greater, Threshold.Zero);
#pragma warning restore CS0618
        var (outcome, verdict) = test.PValue < Significance ? (Ending.Failed, Verdict.Regressed) : (Ending.Passed, Verdict.WithinLimit);
        return lost with { Outcome = outcome, Verdict = verdict, Time = verdict, Nanoseconds = current.Mean, Change = (current.Mean / stored.Mean) - 1, Against = stored.Iterations, Current = current.Iterations };
    }
}
