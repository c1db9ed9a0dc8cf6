using PerfTest.Reports;

namespace PerfTest.Workers;

/// <summary>How long a worker may stay silent before it counts as hung.</summary>
/// <param name="Limit">The wait.</param>
/// <param name="Timeout">The test's own timeout, if that is what is being enforced.</param>
internal readonly record struct Patience(TimeSpan Limit, TimeSpan? Timeout = null)
{
    /// <summary>Enough to start a database container.</summary>
    private static readonly TimeSpan Default = TimeSpan.FromMinutes(2);

    /// <summary>For set-up and tear-down, which a test's timeout does not cover but may extend.</summary>
    public static Patience ForFixtures(TimeSpan? timeout) => new(timeout > Default ? timeout.Value : Default);

    /// <summary>For one ordinary run of the test method.</summary>
    public static Patience ForOneCall(TimeSpan? timeout) => new(timeout ?? Default, timeout);

    /// <summary>For many calls, expected to take <paramref name="expected"/> in all, of which any one may hang.</summary>
    public static Patience ForCalls(TimeSpan? timeout, TimeSpan expected) =>
        new((timeout ?? Default) + (4 * expected) + TimeSpan.FromSeconds(2), timeout);

    public string Explain(string phase) => Timeout is { } timeout
        ? $"The test timed out after {Units.Time(timeout.TotalNanoseconds)} while {phase}."
        : $"The worker process hung while {phase}: it was silent for {Units.Time(Limit.TotalNanoseconds)}. If the test needs longer, give it a timeout.";
}
