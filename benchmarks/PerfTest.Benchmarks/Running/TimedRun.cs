using PerfTest.Reports;
using PerfTest.Verdicts;
using TestResult = PerfTest.Acceptance.Harness.TestResult;

namespace PerfTest.Benchmarks.Running;

/// <summary>What one <c>dotnet test</c> left behind, and how long the whole command took.</summary>
internal sealed record TimedRun(TestResult[] Results, SavedResult[] Saved, string Console, double Seconds)
{
    public static TimedRun Read(string folder, string console, double seconds) => new(
        [.. Directory.CreateDirectory(folder).GetFiles("*.trx").SelectMany(file => Trx.Read(file.FullName))],
        [.. new ResultFolder(folder).Runs.SelectMany(ResultFolder.Read)],
        console,
        seconds);

    /// <summary>The outcome is the test runner's, as a user sees it. The numbers are from PerfTest's result file.</summary>
    public Observation Observe(string name, string method, Variant variant, Condition condition)
    {
        var fullName = $"Corpus.{name}.{method}";
        var result = Results.SingleOrDefault(each => each.Method == fullName);
        var outcome = result?.Outcome switch { null => Ending.Lost, "Passed" => Ending.Passed, "NotExecuted" => Ending.Skipped, _ => Ending.Failed };
        var observation = new Observation(name, variant.Slowdown, variant.Edit, condition, outcome) { Message = outcome == Ending.Passed ? "" : result?.Text ?? Console };
        if (Saved.SingleOrDefault(each => each.Test.MethodName == fullName) is not { } saved)
        {
            return observation;
        }

        var stage = saved.Stages.FirstOrDefault();
        var time = stage?.Checks.FirstOrDefault(check => check.Metric == Metric.Time);
        return observation with
        {
            Verdict = saved.Verdict,
            Time = time?.Verdict ?? Verdict.NotJudged,
            Seconds = saved.Stages.Sum(each => each.Seconds),
            Nanoseconds = time?.Current ?? 0,
            Bytes = stage?.Checks.FirstOrDefault(check => check.Metric == Metric.Allocated)?.Current ?? 0,
            Change = (time?.Current / time?.Against) - 1,
            Allowed = time?.LimitChange,
            Against = [.. stage?.Against.Select(launch => launch.Nanoseconds) ?? []],
            Current = [.. stage?.Current.Select(launch => launch.Nanoseconds) ?? []],
            Alarms = [.. saved.Stages.SelectMany(each => each.Alarms).Select(alarm => $"{alarm.Kind}")],
        };
    }
}
