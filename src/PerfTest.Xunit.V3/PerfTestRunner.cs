using System.Diagnostics;
using System.Reflection;
using PerfTest.Running;
using PerfTest.Workers;
using Xunit;
using Xunit.Sdk;
using Xunit.v3;

namespace PerfTest.XunitV3;

/// <summary>Runs one row: in the host by asking Core, and in a worker by bringing the test class to life.</summary>
internal sealed class PerfTestRunner(string row, int timeout) : XunitTestRunner
{
    private static readonly AsyncLocal<bool> Running = new();

    /// <summary>Called just before xUnit calls the body, whoever runs the test.</summary>
    public static void RefuseOtherRunners()
    {
        if (!Running.Value)
        {
            throw new PerfTestException(Worker.HookNotCalled);
        }
    }

    protected override async ValueTask<TimeSpan> RunTest(XunitTestRunnerContext ctxt)
    {
        Running.Value = true;
        if (Worker.Current is not null)
        {
            return await base.RunTest(ctxt);
        }

        var began = Stopwatch.GetTimestamp();
        var test = new TestCase(ctxt.Test.TestMethod.TestClass.Class, ctxt.Method, row, ctxt.Method.GetCustomAttribute<FactAttribute>()!, typeof(XunitWorkerAdapter))
        {
            Timeout = timeout > 0 ? TimeSpan.FromMilliseconds(timeout) : null,
        };
        var report = PerfRunner.InProcess(test);
        if (report is not null)
        {
            await base.RunTest(ctxt);
        }

        Publish(report ?? await PerfRunner.RunAsync(test, TestContext.Current.CancellationToken), ctxt.Aggregator);
        return Stopwatch.GetElapsedTime(began);
    }

    protected override async ValueTask<TimeSpan> InvokeTest(XunitTestRunnerContext ctxt, object? testClassInstance)
    {
        if (Worker.Current is not { } worker)
        {
            return await base.InvokeTest(ctxt, testClassInstance);
        }

        await ShallowStack.Defer(() => worker.Measure(testClassInstance, ctxt.Method, ctxt.MethodArguments));
        return default;
    }

    private static void Publish(TestReport report, ExceptionAggregator failures)
    {
        TestContext.Current.TestOutputHelper!.Write(report.Output);
        foreach (var path in report.Attachments)
        {
            // They are plots, and xUnit makes the extension from the media type.
            TestContext.Current.AddAttachment(Path.GetFileNameWithoutExtension(path), File.ReadAllBytes(path), "image/svg+xml");
        }

        if (report.Outcome != Outcome.Passed && !failures.HasExceptions)
        {
            failures.Add(new PerfReportException((report.Outcome == Outcome.Skipped ? DynamicSkipToken.Value : "") + report.Message, report.StackTrace));
        }
    }
}
