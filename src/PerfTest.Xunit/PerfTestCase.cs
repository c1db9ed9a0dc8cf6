using System.Reflection;
using PerfTest.Running;
using PerfTest.Workers;
using Xunit.Abstractions;
using Xunit.Sdk;

namespace PerfTest.XunitV2;

/// <summary>A fact, one row of a theory, or a theory whose rows are known only when it runs.</summary>
internal sealed class PerfTestCase : XunitTestCase
{
    [Obsolete("For xUnit's deserializer.")]
    public PerfTestCase()
    {
    }

    public PerfTestCase(IMessageSink diagnostics, ITestFrameworkDiscoveryOptions options, ITestMethod method, object[]? row = null)
        : base(diagnostics, options.MethodDisplayOrDefault(), options.MethodDisplayOptionsOrDefault(), method, row)
    {
    }

    public bool EnumeratesRows { get; set; }

    /// <summary>Which of the rows with this name it is.</summary>
    public int Occurrence { get; set; }

    public string? RowSkipReason { get; set; }

    public override void Serialize(IXunitSerializationInfo data)
    {
        base.Serialize(data);
        data.AddValue(nameof(EnumeratesRows), EnumeratesRows);
        data.AddValue(nameof(Occurrence), Occurrence);
        data.AddValue(nameof(RowSkipReason), RowSkipReason, typeof(string));
    }

    public override void Deserialize(IXunitSerializationInfo data)
    {
        // First, because the base class initialises itself as it reads.
        RowSkipReason = data.GetValue<string>(nameof(RowSkipReason));
        EnumeratesRows = data.GetValue<bool>(nameof(EnumeratesRows));
        Occurrence = data.GetValue<int>(nameof(Occurrence));
        base.Deserialize(data);
    }

    public override async Task<RunSummary> RunAsync(IMessageSink diagnosticMessageSink, IMessageBus messageBus, object[] constructorArguments, ExceptionAggregator aggregator, CancellationTokenSource cancellationTokenSource)
    {
        using var bus = new SkippingMessageBus(messageBus);
        var summary = await (EnumeratesRows
            ? new TheoryRunner(this, constructorArguments, diagnosticMessageSink, bus, aggregator, cancellationTokenSource).RunAsync()
            : new RowRunner(this, constructorArguments, bus, aggregator, cancellationTokenSource).RunAsync()).ConfigureAwait(false);
        summary.Failed -= bus.Skipped;
        summary.Skipped += bus.Skipped;
        return summary;
    }

    protected override string GetSkipReason(IAttributeInfo factAttribute) => RowSkipReason ?? base.GetSkipReason(factAttribute);

    protected override void Initialize()
    {
        base.Initialize();

        // xUnit's own invoker fails with this, and ours never reads it: an extension that runs the case its own way cannot pass it.
        InitializationException ??= new PerfTestException(Worker.HookNotCalled);
        Traits["Category"] = [.. (Traits.GetValueOrDefault("Category") ?? []).Union(["Performance"])];
    }

    private sealed class RowRunner(PerfTestCase testCase, object[] constructorArguments, IMessageBus bus, ExceptionAggregator aggregator, CancellationTokenSource cancellation)
        : XunitTestCaseRunner(testCase, testCase.DisplayName, testCase.SkipReason, constructorArguments, testCase.TestMethodArguments, bus, aggregator, cancellation)
    {
        protected override XunitTestRunner CreateTestRunner(ITest test, IMessageBus messageBus, Type testClass, object[] constructorArguments, MethodInfo testMethod, object[] testMethodArguments, string skipReason, IReadOnlyList<BeforeAfterTestAttribute> beforeAfterAttributes, ExceptionAggregator aggregator, CancellationTokenSource cancellationTokenSource) =>
            new PerfTestRunner(RowNames.Numbered(RowNames.Of(testMethodArguments), testCase.Occurrence), test, messageBus, testClass, constructorArguments, testMethod, testMethodArguments, skipReason, beforeAfterAttributes, new ExceptionAggregator(aggregator), cancellationTokenSource);
    }

    private sealed class TheoryRunner(PerfTestCase testCase, object[] constructorArguments, IMessageSink diagnostics, IMessageBus bus, ExceptionAggregator aggregator, CancellationTokenSource cancellation)
        : XunitTheoryTestCaseRunner(testCase, testCase.DisplayName, testCase.SkipReason, constructorArguments, diagnostics, bus, aggregator, cancellation)
    {
        private readonly RowNames names = new();

        protected override XunitTestRunner CreateTestRunner(ITest test, IMessageBus messageBus, Type testClass, object[] constructorArguments, MethodInfo testMethod, object[] testMethodArguments, string skipReason, IReadOnlyList<BeforeAfterTestAttribute> beforeAfterAttributes, ExceptionAggregator aggregator, CancellationTokenSource cancellationTokenSource) =>
            new PerfTestRunner(names.Next(testMethodArguments), test, messageBus, testClass, constructorArguments, testMethod, testMethodArguments, skipReason, beforeAfterAttributes, new ExceptionAggregator(aggregator), cancellationTokenSource);
    }
}
