using System.Diagnostics;
using System.Text.Json.Nodes;

namespace PerfTest.Benchmarks.Peer;

/// <summary>What BenchmarkDotNet measured of one workload.</summary>
internal sealed record PeerResult(string Name, double[] Iterations, double Mean, double? Bytes);

/// <summary>BenchmarkDotNet in a console project beside the tests, on the same workloads.</summary>
internal sealed class PeerProgram(Corpus corpus)
{
    public const string Version = "0.15.8";

    /// <summary>Ends the name of a second benchmark for asynchronous workloads, in which the peer blocks once in 100 calls instead of on each.</summary>
    public const string Awaited = "Awaited";

    private readonly string project = Write(corpus.Repository);

    /// <summary>One whole command. It builds its own program and then measures, as it always does. A benchmark that failed has no result.</summary>
    public async Task<(Dictionary<string, PeerResult> Results, double Seconds)> Run(string[] names, Variant variant, Condition condition, params string[] job)
    {
        Sources.WriteVariant(corpus.Repository, variant);
        await corpus.Build(project);

        var folder = corpus.Repository.Beside($"peer-{Guid.NewGuid():N}");
        string[] arguments = ["run", "--project", project, "-c", "Release", "--no-build", "--", "--artifacts", folder, "--exporters", "fulljson", .. job, "--filter", .. names.Select(name => $"Corpus.{name}.*")];
        var clock = Stopwatch.StartNew();
        var console = await Load.Under(condition, corpus.Repository.Command("dotnet", arguments).Succeed);
        var seconds = clock.Elapsed.TotalSeconds;

        var results = Directory.GetFiles(folder, "*.json", SearchOption.AllDirectories)
            .SelectMany(file => JsonNode.Parse(File.ReadAllText(file))!["Benchmarks"]!.AsArray())
            .Where(benchmark => benchmark!["Statistics"] is not null)
            .Select(benchmark => new PeerResult(
                (string)benchmark!["Type"]!,
                [.. benchmark["Statistics"]!["OriginalValues"]!.AsArray().GetValues<double>()],
                (double)benchmark["Statistics"]!["Mean"]!,
                (double?)benchmark["Memory"]?["BytesAllocatedPerOperation"]))
            .ToDictionary(result => result.Name);
        Assert.True(results.Count > 0, $"BenchmarkDotNet measured nothing:\n{console}");
        return (results, seconds);
    }

    private static string Write(UserRepository repository)
    {
        Sources.Copy("Peer", repository, "programs/Peer");
        repository.Write("programs/Peer/Benchmarks.cs", Sources.ForEach(workload => $$"""
            public class {{workload.Name}}
            {
                private readonly Shop.{{workload.Name}} workload = new();

                [BenchmarkDotNet.Attributes.Benchmark]
                public {{(workload.IsAsync ? "Task<long>" : "long")}} Run() => workload.Run();
            }

            """ + (!workload.IsAsync ? "" : $$"""
            public class {{workload.Name}}{{Awaited}}
            {
                private readonly Shop.{{workload.Name}} workload = new();

                [BenchmarkDotNet.Attributes.Benchmark(OperationsPerInvoke = 100)]
                public async Task Run()
                {
                    for (var call = 0; call < 100; call++)
                    {
                        await workload.Run();
                    }
                }
            }
            """)));
        return Sources.WriteProgram(repository, "Peer", $"""<PackageReference Include="BenchmarkDotNet" Version="{Version}" />""");
    }
}
