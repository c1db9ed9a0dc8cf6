namespace PerfTest.Benchmarks;

internal static class Suites
{
    /// <summary>In the order in which they run and are summarised.</summary>
    public static ISuite[] All { get; } =
    [
        new References.ReferenceSuite(),
        new Reports.ReportSuite(),
    ];
}
