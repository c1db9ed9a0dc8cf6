using System.Diagnostics;

namespace PerfTest.Benchmarks.Workloads;

/// <summary>The corpus in a user's repository. Each variant is built once, and no build runs beside a measurement.</summary>
internal sealed class Corpus : IDisposable
{
    private readonly HashSet<string> recorded = [];
    private Variant? present;

    private Corpus(UserRepository repository) => Repository = repository;

    public UserRepository Repository { get; }

    public static async Task<Corpus> Create(Framework framework, bool withTests = true)
    {
        var repository = await UserRepository.Create(framework);
        Sources.WriteLibrary(repository);
        if (withTests)
        {
            repository.Write($"{Sources.Tests}/WorkloadTests.cs", Sources.TestsFor(framework));
        }

        if (withTests && framework == Framework.Xunit)
        {
            Sources.Copy("Kinds", repository, Sources.Tests);
        }

        return new Corpus(repository);
    }

    /// <summary>Puts a variant's sources and its output where a user's would be.</summary>
    public async Task Use(Variant variant)
    {
        var output = Repository.PathOf($"{Sources.Tests}/bin");
        if (present is not null)
        {
            Directory.Move(output, Shelf(present));
        }

        Sources.WriteVariant(Repository, variant);
        if (Directory.Exists(Shelf(variant)))
        {
            Directory.Move(Shelf(variant), output);
        }
        else
        {
            await Build(UserRepository.TestProject, present is null ? [] : ["--no-restore"]);
        }

        present = variant;
    }

    public Task Build(string project, params string[] arguments) => Repository.Command("dotnet", ["build", project, "-c", "Release", .. arguments]).Succeed();

    /// <summary>Accepts these tests, on a quiet machine, unless they have been.</summary>
    public async Task Record(string method, IEnumerable<string> names)
    {
        string[] missing = [.. names.Where(name => recorded.Add($"{name}.{method}"))];
        if (missing.Length > 0)
        {
            await Use(Variant.Accepted);
            var run = await Test(Filter(method, missing), "PERFTEST_UPDATE=1");

            // A test that could not be recorded stays in the sample, where it counts as not judged.
            Console.WriteLine($"recorded {run.Results.Count(result => result.Outcome == "Passed")} of {missing.Length} in {run.Seconds:0.0} s");
        }
    }

    /// <summary>One <c>dotnet test</c>, with one observation for each name whatever happens to it.</summary>
    public async Task<(Observation[] Observations, double Seconds)> Judge(string method, string[] names, Variant variant, Condition condition, params string[] variables)
    {
        await Use(variant);
        var run = await Load.Under(condition, () => Test(Filter(method, names), variables));
        return ([.. names.Select(name => run.Observe(name, method, variant, condition) with { Framework = Repository.Framework.Package })], run.Seconds);
    }

    public async Task<TimedRun> Test(string filter, params string[] variables)
    {
        var results = Repository.Beside($"results-{Guid.NewGuid():N}");
        string[] arguments = ["test", UserRepository.TestProject, "-c", "Release", "--no-build", "--filter", filter, "--logger", "trx", "--results-directory", results];
        var clock = Stopwatch.StartNew();
        var finished = await Repository.Command("dotnet", arguments, [$"PERFTEST_RESULTS={results}", .. variables]).Finish();
        return TimedRun.Read(results, finished.Console, clock.Elapsed.TotalSeconds);
    }

    public static string Filter(string method, IEnumerable<string> names) => string.Join('|', names.Select(name => $"FullyQualifiedName=Corpus.{name}.{method}"));

    public void Dispose() => Repository.Dispose();

    private string Shelf(Variant variant) => Repository.Beside($"bin-{variant.Slowdown}-{variant.Edit}");
}
