using PerfTest.Measuring;
using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Verdicts;
using TestResult = PerfTest.Reports.TestResult;

namespace PerfTest.Tests.Reports;

/// <summary>Results of the size that real tests give, without running any.</summary>
internal static class MadeUp
{
    public static TestResult Result(string method, double change = 0, Verdict verdict = Verdict.WithinLimit, string row = "")
    {
        const double Before = 1000;
        var random = new Random(1);
        Check[] checks =
        [
            new(Metric.Time, "time", verdict, Before, Before * (1 + change)) { Change = new(change, change - 0.02, change + 0.02), Limit = "10%", LimitChange = 0.1 },
            new(Metric.Allocated, "allocated", Verdict.WithinLimit, 64, 64) { Limit = "10%" },
        ];
        return new TestResult(new TestId("Shop.Tests", "net11.0", "Shop.Cases", method, row), verdict)
        {
            Stages = [new StageResult("", checks, Launches(Before), Launches(Before * (1 + change)), "Measured side by side", 1, [])],
        };

        Launch[] Launches(double time) => [.. Enumerable.Range(0, 3).Select(_ => new Launch
        {
            Nanoseconds = time,
            Slices = [.. Enumerable.Range(0, 60).Select(_ => new Slice { Calls = 1000, Nanoseconds = 1000 * time * (0.97 + (0.03 * (random.NextDouble() + random.NextDouble()))) })],
        })];
    }

    public static SavedResult Saved(TestResult result) => SavedResult.From(result, 1, new Redactor("/home/ada/shop", "/home/ada"));

    /// <summary>Test0 gained the most, and the last lost the most.</summary>
    public static TestResult[] Many(int count) => [.. Enumerable.Range(0, count).Select(i => Result($"Test{i}", (0.16 * i / count) - 0.08))];
}
