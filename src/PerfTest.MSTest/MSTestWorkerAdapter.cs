using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using PerfTest.Workers;

namespace PerfTest;

/// <summary>Has MSTest's executor run the one method, without discovery. It offers every row to <see cref="Execute"/>.</summary>
internal sealed class MSTestWorkerAdapter : IWorkerAdapter
{
    private static StandInMethod? standIn;

    public static async Task<TestResult> Execute(RunningTest test, Worker worker)
    {
        if (worker.Wants(test.Row))
        {
            if (Interlocked.Exchange(ref standIn, null) is { } unused)
            {
                Report(await test.InvokeWith(unused), worker);
            }
            else
            {
                worker.Fail($"{worker.Method.Name} has several rows named ({test.Row}), and MSTest does not say which is running. Give each a DisplayName.", null);
            }
        }

        // The outcome has gone to the host. Any other than this would start MSTest's retries here.
        return new TestResult { Outcome = UnitTestOutcome.Passed };
    }

    public void Run(Worker worker)
    {
        standIn = new StandInMethod(worker.Method, worker);
        var adapter = Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, "MSTest.TestAdapter.dll"));
        var executor = (ITestExecutor)adapter.CreateInstance("Microsoft.VisualStudio.TestPlatform.MSTest.TestAdapter.MSTestExecutor")!;
        var platform = new WorkerPlatform(worker);
        executor.RunTests([ManagedTestCase.For(worker.Class, worker.Method)], platform, platform);
    }

    private static void Report(TestResult result, Worker worker)
    {
        worker.ReportOutput(result.LogOutput + result.TestContextMessages);
        var failure = result.TestFailureException;
        if (result.Outcome == UnitTestOutcome.Inconclusive)
        {
            worker.Skip($"{failure?.Message}");
        }
        else if (result.Outcome != UnitTestOutcome.Passed)
        {
            worker.Fail(failure?.Message ?? $"{result.Outcome}", failure?.InnerException?.StackTrace);
        }
    }
}
