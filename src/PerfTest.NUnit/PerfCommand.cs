using System.Globalization;
using System.Runtime.CompilerServices;
using NUnit.Framework;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using NUnit.Framework.Internal.Commands;
using PerfTest.Running;
using PerfTest.Workers;

namespace PerfTest;

/// <summary>Takes the place of SetUp, the body and TearDown in the test host.</summary>
internal sealed class PerfCommand : DelegatingTestCommand
{
    private static readonly ConditionalWeakTable<ITest, PerfCommand> Wrapped = [];

    private readonly PerfTestAttribute attribute;
    private readonly int timeout;

    public PerfCommand(TestCommand ordinary, PerfTestAttribute attribute)
        : base(ordinary)
    {
        this.attribute = attribute;
        Wrapped.AddOrUpdate(Test, this);

        // NUnit reads the property next, and would hold the whole measurement to it.
        timeout = Convert.ToInt32(Test.Properties.Get(PropertyNames.Timeout) ?? TestExecutionContext.CurrentContext.TestCaseTimeout, CultureInfo.InvariantCulture);
        Test.Properties.Set(PropertyNames.Timeout, 0);
    }

    /// <summary>Called just before NUnit calls the body, by another route than the one that makes this command.</summary>
    public static void RefuseOtherRunners(ITest test)
    {
        if (Worker.Current is null && !Wrapped.TryGetValue(test, out _))
        {
            throw new PerfTestException(Worker.HookNotCalled);
        }
    }

    public override TestResult Execute(TestExecutionContext context)
    {
        var test = (TestMethod)Test;
        if (test.Method.IsDefined<MaxTimeAttribute>(inherit: false))
        {
            context.CurrentResult.SetResult(ResultState.Failure, "[MaxTime] would time the whole measurement. Limit one call with [PerfTest(MaxTime = \"2ms\")] instead.");
            return context.CurrentResult;
        }

        var testCase = new TestCase(test.TypeInfo!.Type, test.Method.MethodInfo, Rows.NameOf(test), attribute, typeof(NUnitWorkerAdapter))
        {
            Timeout = timeout > 0 ? TimeSpan.FromMilliseconds(timeout) : null,
            Settings = NUnitWorkerAdapter.HostSettings(),
            FilterArguments = Filter(test),
        };
        var report = PerfRunner.InProcess(testCase);

        // Workers drop what the body returns, so an ordinary run checks an expected result.
        if ((report is not null || ExpectedResult.IsSet(test)) && innerCommand.Execute(context).ResultState.Status != TestStatus.Passed)
        {
            return context.CurrentResult;
        }

        return Publish(report ?? PerfRunner.RunAsync(testCase, CancellationToken.None).GetAwaiter().GetResult(), context);
    }

    /// <summary>
    /// The usual filter also selects a method's rows. The name of a parameterised fixture holds its arguments, whose
    /// brackets NUnit's runner does not read reliably, so only its start is matched.
    /// </summary>
    private static string? Filter(TestMethod test) => Rows.FixtureOf(test).FullName == test.TypeInfo!.FullName
        ? null
        : $"--filter \"FullyQualifiedName~{test.TypeInfo.FullName.Split('`')[0]}&Name={test.MethodName}\"";

    private static TestResult Publish(TestReport report, TestExecutionContext context)
    {
        context.OutWriter.Write(report.Output);
        foreach (var path in report.Attachments)
        {
            TestContext.AddTestAttachment(path);
        }

        var state = report.Outcome switch
        {
            Outcome.Passed => ResultState.Success,
            Outcome.Skipped => ResultState.Ignored,
            _ => ResultState.Failure,
        };
        context.CurrentResult.SetResult(state, report.Outcome == Outcome.Passed ? "" : report.Message, report.StackTrace);
        return context.CurrentResult;
    }
}
