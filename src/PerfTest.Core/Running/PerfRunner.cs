using System.Diagnostics;
using System.Reflection;
using PerfTest.Measuring;
using PerfTest.Reports;
using MethodBody = PerfTest.Measuring.MethodBody;

namespace PerfTest.Running;

/// <summary>What an adapter calls in the test host.</summary>
internal static class PerfRunner
{
    /// <summary>
    /// Non-null if the adapter should run the test as an ordinary one instead of calling <see cref="RunAsync"/>. It is then
    /// the report to give if that run passes; the output should be added in any case.
    /// </summary>
    public static TestReport? InProcess(TestCase test) => InProcess(test, Debugger.IsAttached, Environment.GetEnvironmentVariable);

    public static TestReport? InProcess(TestCase test, bool debugging, Func<string, string?> variable)
    {
        if (!debugging && !Settings.IsSmoke(variable))
        {
            return null;
        }

        try
        {
            Settings.Read(variable, Environment.CurrentDirectory);
            TestPlan.From(TestPlan.OptionsOf(test.Attribute), test.Class, test.Method);
        }
        catch (PerfTestException)
        {
            // RunAsync fails the test with this cause, before it starts anything.
            return null;
        }

        // Green means compared, except where the user has asked for no more than a run.
        var text = $"{test.Method.Name} ran once in the test host and was not measured, because {(debugging ? "a debugger is attached" : "PERFTEST_MODE is smoke")}.";
        return new TestReport(Settings.IsSmoke(variable) ? Outcome.Passed : Outcome.Skipped, text, text + "\n");
    }

    /// <summary>Calls and awaits the method, for a framework that cannot do so for every return type that is measured.</summary>
    public static Task CallOnceAsync(object? instance, MethodInfo method, object?[]? arguments)
    {
        var body = MethodBody.Create(instance, method, arguments ?? []);
        if (body is AsyncBody asynchronous)
        {
            return asynchronous.CallOnceAsync();
        }

        body.Call(1);
        return Task.CompletedTask;
    }

    /// <summary>Measures and judges one test. Only cancellation is thrown; all else ends in the report.</summary>
    public static Task<TestReport> RunAsync(TestCase test, CancellationToken cancellation) => Task.Factory.StartNew(
        () => Run(test, cancellation),
        cancellation,
        TaskCreationOptions.LongRunning, // The machine's lock belongs to a thread, and the wait for it must not starve the pool.
        TaskScheduler.Default);

    private static TestReport Run(TestCase test, CancellationToken cancellation)
    {
        var began = Stopwatch.GetTimestamp();
        var result = new TestRun(test, cancellation).Run();
        return Messages.Report(result) with { Attachments = RunLog.Add(test, result, Stopwatch.GetElapsedTime(began).TotalSeconds) };
    }
}
