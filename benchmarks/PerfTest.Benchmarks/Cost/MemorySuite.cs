namespace PerfTest.Benchmarks.Cost;

/// <summary>The peak working set of a worker against that of a console program which calls the same body for a second.</summary>
internal sealed class MemorySuite : ISuite
{
    private const double MostExtra = 30;

    private static readonly string[] Sample = ["Sort", "Json", "Query", "Chase"];

    public string Name => "memory";

    public async Task Run(Bench bench)
    {
        var corpus = await bench.Corpus();
        var repository = corpus.Repository;
        repository.Write("programs/Plain/Program.cs", $$"""
            Func<long> body = args[0] switch { {{string.Concat(Sample.Select(name => $"\"{name}\" => new Shop.{name}().Run, "))}}_ => throw new ArgumentException(args[0]) };
            for (var clock = System.Diagnostics.Stopwatch.StartNew(); clock.ElapsedMilliseconds < 1000;) body();
            Shop.PeakMemory.Note();
            """);
        await corpus.Use(Variant.Accepted);
        await corpus.Build(Sources.WriteProgram(repository, "Plain"), "-o", repository.Beside("plain"));
        foreach (var name in bench.Selection.Workloads.Select(workload => workload.Name).Intersect(Sample))
        {
            var (workers, plain) = (new MemoryLog(repository), new MemoryLog(repository));
            var run = await corpus.Test(Corpus.Filter(Sources.Memory, [name]), "PERFTEST_UPDATE=all", workers.Variable);
            Assert.Single(run.Results).Passed();
            await repository.Command("dotnet", [Path.Combine(repository.Beside("plain"), "Plain.dll"), name], plain.Variable).Succeed();
            bench.Raw.Append(Name, new Peaks(name, workers.Megabytes(), plain.Megabytes().Single()));
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        if (raw.Read<Peaks>(Name) is [_, ..] all)
        {
            page.Heading("A worker's memory");
            page.Targets(all.Select(each => new Finding(
                $"{each.Name}, largest worker against a console program",
                $"within {MostExtra} MB",
                $"{each.Workers.Max():0} MB against {each.Plain:0} MB",
                each.Workers.Length,
                each.Workers.Max() - each.Plain <= MostExtra)));
        }
    }

    private sealed record Peaks(string Name, double[] Workers, double Plain);
}
