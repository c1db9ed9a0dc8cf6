using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Cost;

/// <summary>200 perf tests among 5,000 ordinary ones, against a small project and against the ordinary tests without PerfTest.</summary>
internal sealed class CrowdSuite : ISuite
{
    private const int PerfTests = 200, FewPerfTests = 10, Classes = 50, TestsPerClass = 100, OrdinaryRuns = 3;
    private const double MostFactor = 1.3;

    /// <summary>What "no slower" and "flat" allow for noise.</summary>
    private const double Noise = 1.1;

    private const string OnlyOrdinary = "FullyQualifiedName!~Corpus.Many", Everything = "FullyQualifiedName~Corpus";

    public string Name => "crowd";

    public async Task Run(Bench bench)
    {
        // Here the repeats are the number of perf tests.
        var count = bench.Selection.Rounds(PerfTests);
        using var small = await Create(Math.Min(count, FewPerfTests), 0);
        using var large = await Create(count, Classes);
        using var without = await Create(0, Classes);

        List<double> plain = [], beside = [];
        for (var round = 0; round < OrdinaryRuns; round++)
        {
            plain.Add(Ordinary(await without.Test(OnlyOrdinary)).Seconds);
            beside.Add(Ordinary(await large.Test(OnlyOrdinary)).Seconds);
        }

        var host = new MemoryLog(large.Repository);
        var few = await small.Test(Everything);
        var many = Ordinary(await large.Test(Everything, host.Variable));
        bench.Raw.Append(Name, new Crowd(Durations(few), Durations(many), count, Perf(many).Count(result => result.Outcome == "Passed"), [.. plain], [.. beside], host.Megabytes()));
    }

    public void Summarise(RawFiles raw, Page page)
    {
        foreach (var crowd in raw.Read<Crowd>(Name))
        {
            var (few, many) = (crowd.Few.Average(), crowd.Many.Average());
            var (plain, beside) = (Stats.Median(crowd.Plain), Stats.Median(crowd.Beside));

            // The first quarter holds the start and the ordinary tests.
            var quarter = Math.Max(1, crowd.Host.Length / 4);
            var (early, late) = (Stats.Median(crowd.Host.Skip(quarter).Take(quarter)), Stats.Median(crowd.Host.TakeLast(quarter)));
            page.Heading($"{crowd.Count} perf tests among {Classes * TestsPerClass} ordinary ones");
            page.Targets(
                new Finding("Time for a perf test", $"within {MostFactor}x of a small project", $"{many:0.00} s against {few:0.00} s; {crowd.Passed} of {crowd.Count} passed", crowd.Many.Length, many <= MostFactor * few && crowd.Many.Length == crowd.Count),
                new Finding("The ordinary tests alone, whole command", $"no slower than without PerfTest (within {Noise - 1:0%})", $"{beside:0.00} s against {plain:0.00} s", crowd.Beside.Length, beside <= Noise * plain),
                new Finding("Working set of the test host", $"flat (within {Noise - 1:0%})", $"{early:0} MB in the second quarter of the run, {late:0} MB in the last", crowd.Host.Length, late <= Noise * early));
        }
    }

    private static IEnumerable<TestResult> Perf(TimedRun run) => run.Results.Where(result => result.Method.StartsWith("Corpus.Many.", StringComparison.Ordinal));

    private static double[] Durations(TimedRun run) => [.. Perf(run).Select(result => result.Duration.TotalSeconds)];

    private static TimedRun Ordinary(TimedRun run)
    {
        Assert.Equal(Classes * TestsPerClass, run.Results.Count(result => result.Method.StartsWith("Corpus.Plain", StringComparison.Ordinal) && result.Outcome == "Passed"));
        return run;
    }

    private static async Task<Corpus> Create(int perfTests, int classes)
    {
        var corpus = await Corpus.Create(Framework.Xunit, withTests: false);
        var repository = corpus.Repository;
        var ordinary = Enumerable.Range(0, classes).Select(type =>
            $"public class Plain{type}\n{{\n{Lines(TestsPerClass, i => $"[Fact] public void Test{i}() => Assert.True(Shop.Primes.CountBelow({1000 + i}) > 100);")}}}\n");

        // In one class they run in turn, so that a test's duration holds no wait for another.
        var perf = Lines(perfTests, i => $"[PerfFact] public void Test{i}() => Perf.Consume(workload.Run());");
        repository.Write($"{Sources.Tests}/Tests.cs", $"namespace Corpus;\n{string.Concat(ordinary)}public class Many\n{{\nprivate readonly Shop.Checksum workload = new();\n{perf}}}\n");
        Sources.Copy("Crowd", repository, Sources.Tests);
        if (perfTests == 0)
        {
            repository.Replace(UserRepository.TestProject, ProjectFiles.PerfTestReference(Framework.Xunit), "");
            repository.Replace(UserRepository.TestProject, "\"PerfTest;", "\"");
        }
        else
        {
            // The bodies are alike, so one is recorded and its file is copied, as when a test is renamed.
            await corpus.Record("Test0", ["Many"]);
            var (path, text) = Assert.Single(repository.Baselines());
            foreach (var name in Enumerable.Range(1, perfTests - 1).Select(i => $"Many.Test{i}"))
            {
                repository.Write(path.Replace("Many.Test0", name, StringComparison.Ordinal), text.Replace("Many.Test0", name, StringComparison.Ordinal));
            }
        }

        await corpus.Use(Variant.For(0, 0));
        return corpus;
    }

    private static string Lines(int count, Func<int, string> line) => string.Concat(Enumerable.Range(0, count).Select(i => line(i) + "\n"));

    private sealed record Crowd(double[] Few, double[] Many, int Count, int Passed, double[] Plain, double[] Beside, double[] Host);
}
