using PerfTest.Running;
using Xunit.Abstractions;
using Xunit.Sdk;

namespace PerfTest.XunitV2;

internal sealed class PerfFactDiscoverer(IMessageSink diagnostics) : FactDiscoverer(diagnostics)
{
    protected override IXunitTestCase CreateTestCase(ITestFrameworkDiscoveryOptions discoveryOptions, ITestMethod testMethod, IAttributeInfo factAttribute) =>
        new PerfTestCase(DiagnosticMessageSink, discoveryOptions, testMethod);
}

internal sealed class PerfTheoryDiscoverer(IMessageSink diagnostics) : TheoryDiscoverer(diagnostics)
{
    public override IEnumerable<IXunitTestCase> Discover(ITestFrameworkDiscoveryOptions discoveryOptions, ITestMethod testMethod, IAttributeInfo theoryAttribute)
    {
        var cases = base.Discover(discoveryOptions, testMethod, theoryAttribute).ToList();

        // Only discovery sees all the rows: a filtered run gets some of them, each on its own.
        var names = new RowNames();
        foreach (var row in cases.OfType<PerfTestCase>())
        {
            row.Occurrence = names.Count(RowNames.Of(row.TestMethodArguments));
        }

        return cases;
    }

    protected override IEnumerable<IXunitTestCase> CreateTestCasesForDataRow(ITestFrameworkDiscoveryOptions discoveryOptions, ITestMethod testMethod, IAttributeInfo theoryAttribute, object[] dataRow) =>
        [new PerfTestCase(DiagnosticMessageSink, discoveryOptions, testMethod, dataRow)];

    protected override IEnumerable<IXunitTestCase> CreateTestCasesForSkippedDataRow(ITestFrameworkDiscoveryOptions discoveryOptions, ITestMethod testMethod, IAttributeInfo theoryAttribute, object[] dataRow, string skipReason) =>
        [new PerfTestCase(DiagnosticMessageSink, discoveryOptions, testMethod, dataRow) { RowSkipReason = skipReason }];

    protected override IEnumerable<IXunitTestCase> CreateTestCasesForSkip(ITestFrameworkDiscoveryOptions discoveryOptions, ITestMethod testMethod, IAttributeInfo theoryAttribute, string skipReason) =>
        [new PerfTestCase(DiagnosticMessageSink, discoveryOptions, testMethod)];

    protected override IEnumerable<IXunitTestCase> CreateTestCasesForTheory(ITestFrameworkDiscoveryOptions discoveryOptions, ITestMethod testMethod, IAttributeInfo theoryAttribute) =>
        [new PerfTestCase(DiagnosticMessageSink, discoveryOptions, testMethod) { EnumeratesRows = true }];
}
