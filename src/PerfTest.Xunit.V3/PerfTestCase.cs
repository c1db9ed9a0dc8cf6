using PerfTest.Running;
using PerfTest.Workers;
using Xunit.Sdk;
using Xunit.v3;

namespace PerfTest.XunitV3;

/// <summary>Wraps xUnit's own case for a fact, a row, or a theory whose rows are known only when it runs.</summary>
internal sealed class PerfTestCase : XunitTestCase, ISelfExecutingXunitTestCase
{
    private XunitTestCase ordinary = null!;
    private int occurrence;

    [Obsolete("For xUnit's deserializer.")]
    public PerfTestCase()
    {
    }

    /// <param name="ordinary">The case that xUnit would run.</param>
    /// <param name="occurrence">Which of the rows with its name it is.</param>
    public PerfTestCase(XunitTestCase ordinary, int occurrence)
        : base(
            ordinary.TestMethod, ordinary.TestCaseDisplayName, ordinary.UniqueID, ordinary.Explicit, ordinary.TestLabel, disableParallelization: true,
            ordinary.SkipExceptions, ordinary.SkipReason, ordinary.SkipType, ordinary.SkipUnless, ordinary.SkipWhen, ordinary.Traits,
            testMethodArguments: null, ordinary.SourceFilePath, ordinary.SourceLineNumber, ordinary.Timeout)
    {
        (this.ordinary, this.occurrence) = (ordinary, occurrence);
    }

    public async ValueTask<RunSummary> Run(
        ExplicitOption explicitOption, IMessageBus messageBus, object?[] constructorArguments, ExceptionAggregator aggregator,
        CancellationTokenSource cancellationTokenSource, ParallelMode parallelMode, ExecutionScheduler scheduler, FixtureMappingManager methodFixtureMappings)
    {
        if (await new ExceptionAggregator().RunAsync(CreateTests, null!) is not { } tests)
        {
            // The data could not be read, which xUnit reports in its own way.
            return await XunitRunnerHelper.RunXunitTestCase(this, messageBus, cancellationTokenSource, parallelMode, scheduler, aggregator, explicitOption, constructorArguments, methodFixtureMappings);
        }

        return await new CaseRunner(this).Run(
            this, tests, messageBus, aggregator, cancellationTokenSource, parallelMode, scheduler, TestCaseDisplayName, SkipReason, explicitOption, constructorArguments, methodFixtureMappings);
    }

    public override ValueTask<IReadOnlyCollection<IXunitTest>> CreateTests() => ordinary.CreateTests();

    public override async ValueTask DisposeAsync()
    {
        await ordinary.DisposeAsync();
        await base.DisposeAsync();
    }

    protected override void Serialize(IXunitSerializationInfo info)
    {
        base.Serialize(info);
        info.AddValue(nameof(ordinary), ordinary, ordinary.GetType());
        info.AddValue(nameof(occurrence), occurrence);
    }

    protected override void Deserialize(IXunitSerializationInfo info)
    {
        base.Deserialize(info);
        ordinary = info.GetValue<XunitTestCase>(nameof(ordinary))!;
        occurrence = info.GetValue<int>(nameof(occurrence));
    }

    private sealed class CaseRunner(PerfTestCase testCase) : XunitTestCaseRunner
    {
        private readonly RowNames names = new();

        protected override ValueTask<RunSummary> RunTest(XunitTestCaseRunnerContext ctxt, IXunitTest test)
        {
            var row = testCase.ordinary is IXunitDelayEnumeratedTestCase
                ? names.Next(test.TestMethodArguments)
                : RowNames.Numbered(RowNames.Of(test.TestMethodArguments), testCase.occurrence);
            return Worker.Current?.Wants(row) == false ? default : new PerfTestRunner(row, test.Timeout).Run(
                WithoutTimeout(test), ctxt.MessageBus, ctxt.ConstructorArguments, ctxt.ExplicitOption, ctxt.Aggregator.Clone(), ctxt.CancellationTokenSource,
                ctxt.ParallelMode, ctxt.Scheduler, ctxt.BeforeAfterTestAttributes, ctxt.CaseFixtureMappings);
        }

        // xUnit would hold the whole measurement to the timeout. In a worker, the host has already decided that the row runs.
        private static XunitTest WithoutTimeout(IXunitTest test)
        {
            var host = Worker.Current is null ? test : null;
            return new XunitTest(
                test.TestCase, test.TestMethod, test.DisableParallelization, host?.Explicit ?? false, host?.SkipReason, host?.SkipType, host?.SkipUnless, host?.SkipWhen,
                test.TestDisplayName, test.TestLabel, test.UniqueID, test.Traits, timeout: 0, test.TestMethodArguments);
        }
    }
}
