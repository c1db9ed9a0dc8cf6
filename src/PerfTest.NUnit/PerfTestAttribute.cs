using NUnit.Framework;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using NUnit.Framework.Internal.Builders;
using NUnit.Framework.Internal.Commands;

namespace PerfTest;

/// <summary>
/// Makes a method a test that fails when it has become slower, or allocates more, than its baseline. Rows come from
/// <c>TestCase</c>, <c>TestCaseSource</c> and <c>Values</c>, and each has a baseline of its own.
/// </summary>
/// <param name="parallelScope">Whether other tests may run at the same time. By default none do.</param>
// The parameter's type also makes every user's assembly refer to NUnit, whose runner skips an assembly that does not.
[AttributeUsage(AttributeTargets.Method)]
public sealed partial class PerfTestAttribute(ParallelScope parallelScope = ParallelScope.None)
    : NUnitAttribute, ISimpleTestBuilder, IImplyFixture, IApplyToTest, IWrapSetUpTearDown, ITestAction
{
    ActionTargets ITestAction.Targets => ActionTargets.Test;

    TestMethod ISimpleTestBuilder.BuildFrom(IMethodInfo method, Test? suite)
    {
        var test = new NUnitTestCaseBuilder().BuildTestMethod(method, suite, null);
        if (test.RunState != RunState.NotRunnable)
        {
            return test;
        }

        // NUnit builds a method that returns a value only while a result is expected.
        var parameters = new TestCaseParameters { ExpectedResult = null, TestName = method.Name };
        var returning = new NUnitTestCaseBuilder().BuildTestMethod(method, suite, parameters);
        parameters.HasExpectedResult = false;
        return returning.RunState == RunState.NotRunnable ? test : returning;
    }

    void IApplyToTest.ApplyToTest(Test test)
    {
        test.Properties.Add(PropertyNames.Category, "Performance");
        test.Properties.Set(PropertyNames.ParallelScope, parallelScope);
    }

    TestCommand ICommandWrapper.Wrap(TestCommand command) => new PerfCommand(command, this);

    void ITestAction.BeforeTest(ITest test) => PerfCommand.RefuseOtherRunners(test);

    void ITestAction.AfterTest(ITest test)
    {
    }
}
