using PerfTest.Sampling;

namespace PerfTest.Verdicts;

/// <summary>The numbers of a stage that travel between machines: bytes and counters per call.</summary>
internal sealed record Amounts(double Bytes, IReadOnlyDictionary<string, double> Counters)
{
    /// <summary>A count that differs from call to call is only an average, and so cannot be exact.</summary>
    private const double UnevenCounterTolerance = 0.1;

    private static readonly Limit Steadiness = new(0.01, Unit.Fraction, "1%");

    public static Amounts Of(IReadOnlyCollection<Launch> launches) => new(
        Math.Round(Stats.Median(launches.Select(launch => launch.Bytes))),
        launches.SelectMany(launch => launch.Counters.Keys).Distinct().Order(StringComparer.Ordinal)
            .ToDictionary(name => name, name => Stats.Median(launches.Select(launch => launch.Counters.GetValueOrDefault(name)))));

    public static bool AreSteady(IReadOnlyCollection<Launch> launches) =>
        launches.All(launch => Of([launch]).Against(Of(launches), Steadiness).TrueForAll(check => check.Verdict == Verdict.WithinLimit));

    /// <summary>Holds these against a baseline's, or just lists them if there is none. Bytes are not judged without a limit.</summary>
    public List<Check> Against(Amounts? baseline, Limit? byteLimit)
    {
        List<Check> checks =
        [
            new(Metric.Allocated, "allocated", baseline is null || byteLimit is null ? Verdict.NotJudged : Judge(baseline.Bytes, Bytes, byteLimit.AllowanceFor(baseline.Bytes)), baseline?.Bytes, Bytes)
            {
                Limit = byteLimit?.Text ?? "",
            },
        ];
        foreach (var name in Counters.Keys.Union(baseline?.Counters.Keys ?? []))
        {
            var (before, now) = (baseline?.Counters.GetValueOrDefault(name), Counters.GetValueOrDefault(name));
            var allowance = double.IsInteger(before ?? 0) && double.IsInteger(now) ? 0 : UnevenCounterTolerance * Math.Abs(before ?? 0);
            checks.Add(new Check(Metric.Counter, name, before is null ? Verdict.NotJudged : Judge(before.Value, now, allowance), before, now));
        }

        return checks;
    }

    private static Verdict Judge(double baseline, double current, double allowance) =>
        current > baseline + allowance ? Verdict.Regressed
        : current < baseline - allowance || (current == 0 && baseline > 0) ? Verdict.Improved
        : Verdict.WithinLimit;
}
