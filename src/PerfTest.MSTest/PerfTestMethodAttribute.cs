using System.ComponentModel;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using PerfTest.Running;
using PerfTest.Workers;

namespace PerfTest;

/// <summary>
/// Makes a method a test that fails when it has become slower, or allocates more, than its baseline. Rows come from
/// <c>DataRow</c> and <c>DynamicData</c>, and each has a baseline of its own.
/// </summary>
/// <param name="callerFilePath">Filled in by the compiler.</param>
/// <param name="callerLineNumber">Filled in by the compiler.</param>
[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed partial class PerfTestMethodAttribute([CallerFilePath] string callerFilePath = "", [CallerLineNumber] int callerLineNumber = -1)
    : TestMethodAttribute(callerFilePath, callerLineNumber)
{
    /// <summary>For the hook that the package compiles into a test project, which MSTest calls whoever runs the test.</summary>
    /// <param name="tests">The test assembly.</param>
    /// <param name="context">The test that is about to run.</param>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static void RefuseOtherRunners(Assembly tests, TestContext context)
    {
        // The context does not say which overload it is.
        if (!RunningTest.IsClaimed(context) && tests.GetType(context.FullyQualifiedTestClassName)?.GetMember(context.TestName)
            .SelectMany(method => method.GetCustomAttributes<TestMethodAttribute>()).ToList() is [_, ..] attributes && attributes.TrueForAll(attribute => attribute is PerfTestMethodAttribute))
        {
            throw new PerfTestException(Worker.HookNotCalled);
        }
    }

    /// <inheritdoc/>
    public override async Task<TestResult[]> ExecuteAsync(ITestMethod testMethod)
    {
        var test = new RunningTest(testMethod, this);
        test.Claim();
        if (Worker.Current is { } worker)
        {
            return [await MSTestWorkerAdapter.Execute(test, worker)];
        }

        var began = Stopwatch.GetTimestamp();
        var testCase = new TestCase(testMethod.MethodInfo.ReflectedType!, testMethod.MethodInfo, test.Row, this, typeof(MSTestWorkerAdapter))
        {
            Timeout = test.Timeout,
            Settings = test.Parameters(),
        };
        var report = PerfRunner.InProcess(testCase);
        var result = report is null ? new TestResult { Outcome = UnitTestOutcome.Passed } : await testMethod.InvokeAsync(null);
        Publish(report ?? await PerfRunner.RunAsync(testCase, test.Cancellation), result);
        result.Duration = Stopwatch.GetElapsedTime(began);
        return [result];
    }

    private static void Publish(TestReport report, TestResult result)
    {
        result.LogOutput = report.Output + result.LogOutput;
        result.ResultFiles = [.. report.Attachments, .. result.ResultFiles ?? []];
        if (report.Outcome != Outcome.Passed && result.Outcome == UnitTestOutcome.Passed)
        {
            result.Outcome = report.Outcome == Outcome.Skipped ? UnitTestOutcome.Inconclusive : UnitTestOutcome.Failed;
            result.TestFailureException = new PerfTestException(report.Message, report.StackTrace);
        }
    }
}
