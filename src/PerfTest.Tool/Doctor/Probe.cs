using System.Diagnostics.CodeAnalysis;
using PerfTest.Builds;
using PerfTest.Running;
using PerfTest.Sampling;
using PerfTest.Verdicts;
using PerfTest.Workers;

namespace PerfTest.Cli;

/// <summary>A built-in test that is measured against itself, with the same workers as any other.</summary>
internal sealed class Probe : IWorkerAdapter
{
    public const int Pairs = 12;

    private readonly string[] words = [.. Enumerable.Range(0, 200).Select(i => $"word {i * 7919 % 1000}")];

    /// <summary>For each pair of launches, the logarithm of the ratio of their times.</summary>
    public static double[] Ratios(string lockName, Action<string> progress, CancellationToken cancellation)
    {
        var build = new Build(AppContext.BaseDirectory, typeof(Probe).Assembly.GetName().Name!);
        var target = new Target(build, new Job(typeof(Probe).AssemblyQualifiedName!, build.AssemblyName, typeof(Probe).FullName!, nameof(Index), ""));
        var trial = new Trial(new Sampler(null, build, null, cancellation), target);
        using var turn = new MachineLock(lockName, cancellation);
        return [.. Enumerable.Range(1, Pairs).Select(pair =>
        {
            progress($"Measuring the same code against itself, pair {pair} of {Pairs}");
            var launches = trial.LaunchTwice();
            return Math.Log(launches[1].Nanoseconds / launches[0].Nanoseconds);
        })];
    }

    /// <summary>
    /// The least slowdown that the real rule, with its limit at half of it, both catches and tells from no change, 19 times
    /// in 20 on launches like these. Null if not even a doubling.
    /// </summary>
    [SuppressMessage("Security", "CA5394", Justification = "Resampling needs no secrecy.")]
    public static double? SmallestSlowdown(double[] ratios)
    {
        const int Trials = 40, MostMisses = 2;
        var random = new Random(1);

        // Which side was which is arbitrary.
        double[] noise = [.. ratios, .. ratios.Select(ratio => -ratio)];
        double?[] candidates = [0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1];
        return Array.Find(candidates, slowdown => Holds(slowdown!.Value, slowdown.Value, Decision.Over) && Holds(slowdown.Value, 0, Decision.Under));

        bool Holds(double slowdown, double planted, Decision right) =>
            !Enumerable.Range(0, Trials).Where(_ => Decide(Gate.ForRegression(1 + (slowdown / 2)), Math.Log(1 + planted)) != right).Skip(MostMisses).Any();

        Decision Decide(Gate gate, double shift)
        {
            double[] samples = [.. random.GetItems(noise, SequentialRule.Most).Select(ratio => ratio + shift + (random.NextDouble() * 1e-6))];
            return Enumerable.Range(1, samples.Length).Select(count => SequentialRule.Decide(samples[..count], gate)).First(decision => decision != Decision.Continue);
        }
    }

    public void Run(Worker worker) => worker.Measure(this, worker.Method, []);

    /// <summary>Hashes, branches and allocates, as most code does.</summary>
    public int Index() => words.ToHashSet(StringComparer.Ordinal).Count;
}
