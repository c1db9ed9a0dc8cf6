using PerfTest.Measuring;
using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Verdicts;

namespace PerfTest.Causes;

/// <summary>Adds to a finished result where to look. A test that passed gets no further launch, unless a profile was asked for.</summary>
internal sealed class Investigation(Watcher watcher, Target own, Lazy<Reference>? reference)
{
    /// <summary>Set by <c>perftest profile</c>: the folder for traces.</summary>
    public const string ProfileVariable = "PERFTEST_PROFILE";

    private const int MostLines = 5, MostTypes = 2;

    public TestResult Explain(TestResult result)
    {
        try
        {
            if (Environment.GetEnvironmentVariable(ProfileVariable) is { Length: > 0 } folder)
            {
                Profile(result, folder);
                return result;
            }

            return result.Verdict is Verdict.Regressed or Verdict.OverBudget ? result with { Causes = Causes(result.Stages.MaxBy(stage => stage.Checks.Max(check => check.Verdict))!) } : result;
        }
        catch (Exception exception) when (exception is not OperationCanceledException)
        {
            // The verdict stands without it.
            return result with { Problems = [.. result.Problems, $"The launch that looks for the cause failed with {exception.GetType().Name}."] };
        }
    }

    private List<string> Causes(StageResult stage)
    {
        var allocates = stage.Checks.Any(check => check is { Metric: Metric.Allocated or Metric.AllocationBudget, Verdict: Verdict.Regressed or Verdict.OverBudget });

        // Not worth a build of its own.
        var other = reference is { IsValueCreated: true } && stage.Checks.Any(check => check.Verdict == Verdict.Regressed) ? reference.Value.Target : null;
        if (other is null && !allocates)
        {
            return [];
        }

        var seen = watcher.Observe(own, stage);
        List<string> types = allocates ? [.. AllocatedTypes.Lines(other is null ? null : watcher.Observe(other, stage), seen).Take(MostTypes)] : [];
        List<string> code = other is null ? [] : [.. BuildDifferences.Lines(other.Build, own.Build, seen, warmedUp: !own.Job.Style.ColdStart && stage.Current[^1].Warmth == Warmth.Settled)];
        List<string> lines = [.. code.Take(1), .. types, .. code.Skip(1)];
        return lines.Count > MostLines ? [.. lines.Take(MostLines - 1), $"and {lines.Count - MostLines + 1} more changes"]
            : lines.Count == 0 && other is not null ? ["data files, constants and native libraries: no method that the test runs has changed"]
            : lines;
    }

    private void Profile(TestResult result, string folder)
    {
        foreach (var stage in result.Stages)
        {
            var name = Path.Combine(folder, FileNames.Safe($"{result.Test.MethodName}.{result.Test.Row}.{stage.Name}".TrimEnd('.')) + "." + result.Test.Framework);
            watcher.Profile(own, stage, name + ".current.nettrace");
            if (reference?.Value.Target is { } other)
            {
                watcher.Profile(other, stage, name + ".baseline.nettrace");
            }
        }
    }
}
