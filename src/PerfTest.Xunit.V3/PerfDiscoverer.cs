using PerfTest.Running;
using Xunit.Sdk;
using Xunit.v3;

namespace PerfTest.XunitV3;

/// <summary>Lets xUnit discover the test as it would an ordinary one, and takes over only its run.</summary>
internal sealed class PerfDiscoverer : IXunitTestCaseDiscoverer
{
    public static KeyValuePair<string, string>[] Traits { get; } = [new("Category", "Performance")];

    public async ValueTask<IReadOnlyCollection<IXunitTestCase>> Discover(ITestFrameworkDiscoveryOptions discoveryOptions, IXunitTestMethod testMethod, IFactAttribute factAttribute)
    {
        IXunitTestCaseDiscoverer ordinary = factAttribute is ITheoryAttribute ? new TheoryDiscoverer() : new FactDiscoverer();

        // Only discovery sees all the rows: a filtered run gets some of them, each on its own.
        var names = new RowNames();
        return
        [
            .. (await ordinary.Discover(discoveryOptions, testMethod, factAttribute)).Select(found => found is XunitTestCase row and not ExecutionErrorTestCase
                ? new PerfTestCase(row, names.Count(RowNames.Of(row.TestMethodArguments)))
                : found),
        ];
    }
}
