using PerfTest.Benchmarks.Cost;
using PerfTest.Benchmarks.Peer;
using PerfTest.Benchmarks.Rates;

namespace PerfTest.Benchmarks;

internal static class Suites
{
    /// <summary>In the order in which they run and are summarised.</summary>
    public static ISuite[] All { get; } =
    [
        new SpeedSuite(),
        new AgreementSuite(),
        new RatesSuite(),
        new ReplaySuite(),
        new PeerGateSuite(),
        new TightSuite(),
        new StoredSuite(),
        new FrameworksSuite(),
        new KindsSuite(),
        new MemorySuite(),
        new CrowdSuite(),
        new References.ReferenceSuite(),
        new Reports.ReportSuite(),
    ];
}
