using System.Reflection;
using PerfTest.Measuring;
using PerfTest.Verdicts;
using PerfTest.Workers;
using MethodBody = PerfTest.Measuring.MethodBody;

namespace PerfTest.Running;

/// <summary>What a test's options ask for, checked. A null limit is one that does not apply.</summary>
internal sealed record TestPlan
{
    /// <summary>Two builds of the same code can differ by this much, so a tighter limit would fail it.</summary>
    private const double TightestRegression = 0.01;

    private const int MostThreads = 1024;

    public Limit? MaxRegression { get; init; }

    public Limit? MaxAllocationRegression { get; init; }

    public Limit? MaxTime { get; init; }

    public Limit? MaxAllocated { get; init; }

    public MethodInfo? RelativeTo { get; init; }

    public double MaxRatio { get; init; }

    public Complexity MaxComplexity { get; init; }

    public Style Style { get; init; } = new();

    public bool UsesBaseline { get; init; }

    /// <summary>Copies the options from any framework's attribute, which has the same properties.</summary>
    public static PerfOptions OptionsOf(Attribute attribute)
    {
        var options = new PerfOptions();
        foreach (var option in typeof(PerfOptions).GetProperties())
        {
            option.SetValue(options, attribute.GetType().GetProperty(option.Name)!.GetValue(attribute));
        }

        return options;
    }

    public static TestPlan From(PerfOptions options, Type testClass, MethodInfo method)
    {
        if ((MethodBody.Refusal(method) ?? Conflict(options)) is { } problem)
        {
            throw new PerfTestException(problem);
        }

        var time = Parse(nameof(MaxRegression), options.MaxRegression, Unit.Fraction, Unit.Nanoseconds);
        var bytes = Parse(nameof(MaxAllocationRegression), options.MaxAllocationRegression, Unit.Fraction, Unit.Bytes);
        if (time is { Unit: Unit.Fraction, Value: < TightestRegression } or { Value: 0 })
        {
            throw new PerfTestException($"MaxRegression = \"{options.MaxRegression}\" would fail unchanged code, since no two builds run at exactly the same speed. Allow 1% or more.");
        }

        var plan = new TestPlan
        {
            MaxTime = Parse(nameof(MaxTime), options.MaxTime, Unit.Nanoseconds),
            MaxAllocated = Parse(nameof(MaxAllocated), options.MaxAllocated, Unit.Bytes),
            RelativeTo = options.RelativeTo is null ? null : Methods.Twin(testClass, options.RelativeTo, method),
            MaxRatio = options.MaxRatio,
            MaxComplexity = options.MaxComplexity,
            Style = new Style(options.Percentile, options.Threads, options.ColdStart, AllSizes: options.MaxComplexity != Complexity.Any),
        };
        if (plan.MaxTime is { Value: 0 })
        {
            throw new PerfTestException($"MaxTime = \"{options.MaxTime}\" can never be met.");
        }

        var standsAlone = plan is not { MaxTime: null, MaxAllocated: null, RelativeTo: null, MaxComplexity: Complexity.Any };
        return standsAlone && time is null && bytes is null ? plan : plan with
        {
            UsesBaseline = true,
            MaxRegression = time ?? (standsAlone || options.MaxRegression is not null ? null : Limit.TenPercent),
            MaxAllocationRegression = bytes ?? (options.MaxAllocationRegression is not null ? null : time is { Unit: Unit.Fraction } ? time with { Origin = $"that of {nameof(MaxRegression)}" } : Limit.TenPercent),
        };
    }

    /// <summary>Says where each limit that was exceeded came from, unless it stands on the attribute.</summary>
    public IEnumerable<string> ExplainLimits(IEnumerable<Check> checks) => checks.Where(check => check.Verdict == Verdict.Regressed).Select(check => check.Metric switch
    {
        Metric.Time when MaxRegression?.Origin is { } origin => $"The limit on time is {origin}. {nameof(MaxRegression)} sets another.",
        Metric.Allocated when MaxAllocationRegression?.Origin is { } origin => $"The limit on bytes is {origin}. {nameof(MaxAllocationRegression)} sets another.",
        _ => null,
    }).OfType<string>();

    private static Limit? Parse(string option, string? text, params Unit[] allowed) => text is null || Limit.IsOff(text) ? null : Limit.Parse(option, text, allowed);

    private static string? Conflict(PerfOptions options)
    {
        (string Name, bool IsSet)[] styles =
        [
            (nameof(options.Percentile), options.Percentile != 0), (nameof(options.Threads), options.Threads != 0),
            (nameof(options.ColdStart), options.ColdStart), (nameof(options.MaxComplexity), options.MaxComplexity != Complexity.Any),
        ];
        string?[] limits = [options.MaxRegression, options.MaxAllocationRegression, options.MaxTime, options.MaxAllocated, options.RelativeTo];
        return options switch
        {
            _ when styles.Where(style => style.IsSet).ToArray() is [var first, var second, ..] =>
                $"{first.Name} cannot be combined with {second.Name}: each calls the body in its own way. Write a test for each.",
            { Percentile: not (0 or (>= 50 and <= 99.9)) } => FormattableString.Invariant($"Percentile = {options.Percentile} is not from 50 to 99.9. For p99, write 99."),
            { Threads: < 0 or > MostThreads } => $"Threads = {options.Threads} is not from 1 to {MostThreads}.",
            { RelativeTo: null, MaxRatio: not 0 } => "MaxRatio needs RelativeTo, the method to compare with.",
            { RelativeTo: not null, MaxRatio: not (> 0 and < double.PositiveInfinity) } => "RelativeTo needs a MaxRatio above 0, such as 0.5 for twice as fast.",
            _ when !Enum.IsDefined(options.MaxComplexity) => $"MaxComplexity = {options.MaxComplexity} is not a member of Complexity.",
            { MaxComplexity: not Complexity.Any } when limits.Any(limit => limit is not null && !Limit.IsOff(limit)) =>
                "MaxComplexity cannot be combined with another limit: it judges all sizes together, and the others judge each size. Write a test for each.",
            _ => null,
        };
    }
}
