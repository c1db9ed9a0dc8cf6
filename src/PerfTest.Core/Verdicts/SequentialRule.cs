namespace PerfTest.Verdicts;

internal enum Decision
{
    Continue,
    Under,
    Over,
    Unclear,
}

/// <summary>Three marks on the scale of the samples, which are usually logarithms of ratios.</summary>
/// <param name="Harmless">Where code that must never fail lies. A failure is significantly above it.</param>
/// <param name="Limit">The user's limit.</param>
/// <param name="Tolerable">What a pass at the end of the budget must have ruled out.</param>
internal readonly record struct Gate(double Harmless, double Limit, double Tolerable)
{
    /// <summary>How far a pass may be from ruling out a budget: about 10%.</summary>
    private const double BudgetSlack = 0.1;

    public static Gate ForRegression(double allowedRatio) => new(0, Math.Log(allowedRatio), 2 * Math.Log(allowedRatio));

    public static Gate ForBudget(double limit) => new(limit, limit, limit + BudgetSlack);
}

/// <summary>
/// Decides after each launch, or pair of launches, whether there is enough evidence. It passes early and fails late. The
/// rates below hold for one look; SequentialRuleTests pins those of the whole procedure, with all its looks.
/// </summary>
internal static class SequentialRule
{
    /// <summary>One launch can land 20% off and look perfectly steady, so it never decides alone.</summary>
    public const int FewestToPass = 2;

    /// <summary>With fewer, a body that settles at one of two speeds would too often draw the same one every time.</summary>
    public const int FewestToFail = 7;

    /// <summary>Before a pass on weak evidence, or no verdict.</summary>
    public const int FewestToGiveUp = 2 * FewestToFail;

    public const int Most = 40;

    /// <summary>
    /// The share of the way from the limit back to harmless that a pass must keep clear while samples are too few to fail.
    /// A few rough ones can agree by chance, and this stops more of them than a stricter rate does for the same launches.
    /// </summary>
    private const double EarlyMargin = 0.25;

    private const double PassRate = 0.1;
    private const double KnownErrors = 2;
    private const double RankMisrate = 1.0 / 64;
    private const double FalseAlarmRate = 1e-5;
    private const double ReportedMisrate = 0.05;

    /// <summary>After this long, a failure no longer needs bounds that are clear of the limit.</summary>
    public static TimeSpan Budget { get; } = TimeSpan.FromSeconds(30);

    /// <param name="samples">One for each launch or pair so far.</param>
    /// <param name="gate">The marks to hold them against.</param>
    /// <param name="elapsed">The time that they took.</param>
    /// <param name="leastScatter">How far the samples are known to scatter, even if these few happen to agree.</param>
    public static Decision Decide(double[] samples, Gate gate, TimeSpan elapsed = default, double leastScatter = 0)
    {
        if (samples.Length < FewestToPass)
        {
            return Decision.Continue;
        }

        // Student's bound settles tight samples at once. The rank bound needs more of them, but forgives a wild one.
        var margin = samples.Length < FewestToFail ? EarlyMargin * (gate.Limit - gate.Harmless) : 0;
        var upper = Math.Max(Stats.MeanBounds(samples, PassRate).Upper + margin, samples.Average() + (KnownErrors * leastScatter / Math.Sqrt(samples.Length)));
        if (upper < gate.Limit)
        {
            return Decision.Under;
        }

        if (samples.Length < FewestToFail)
        {
            return Decision.Continue;
        }

        var ranks = Stats.CenterBounds(samples, RankMisrate);
        if (ranks.Upper < gate.Limit)
        {
            return Decision.Under;
        }

        if (ranks.Lower > gate.Limit && IsSignificantlyAbove(samples, gate.Harmless))
        {
            return Decision.Over;
        }

        if (samples.Length < Most && elapsed <= Budget)
        {
            return Decision.Continue;
        }

        var isOver = Stats.Center(samples) > gate.Limit;
        if (isOver && IsSignificantlyAbove(samples, gate.Harmless))
        {
            return Decision.Over;
        }

        // What is left is a pass on weak evidence or no verdict, so it gets twice the time and twice the samples first.
        if (samples.Length < Most && (elapsed <= 2 * Budget || samples.Length < FewestToGiveUp))
        {
            return Decision.Continue;
        }

        return !isOver && Math.Min(upper, ranks.Upper) < gate.Tolerable ? Decision.Under : Decision.Unclear;
    }

    /// <summary>The center of the samples and its interval: 95% from enough samples to fail, and before that the 80% on which an early pass rests.</summary>
    public static Interval Estimate(double[] samples)
    {
        var center = Stats.Center(samples);
        var (lower, upper) = samples.Length >= FewestToFail ? Stats.CenterBounds(samples, ReportedMisrate)
            : samples.Length >= FewestToPass ? Stats.MeanBounds(samples, PassRate)
            : (center, center);
        return new Interval(center, Math.Min(lower, center), Math.Max(upper, center));
    }

    /// <summary>The same for logarithms of ratios, as a fraction gained or lost.</summary>
    public static Interval EstimateChange(IEnumerable<double> ratios) => Estimate([.. ratios]).Map(ratio => Math.Exp(ratio) - 1);

    private static bool IsSignificantlyAbove(double[] samples, double mark) =>
        Stats.MeanBounds(samples, FalseAlarmRate).Lower > mark
        || (Math.Pow(2, -samples.Length) <= FalseAlarmRate && Stats.CenterBounds(samples, 2 * FalseAlarmRate).Lower > mark);
}

internal static class DecisionExtensions
{
    /// <summary>The verdict, or null while more samples are needed.</summary>
    public static Verdict? As(this Decision decision, Verdict over) => decision switch
    {
        Decision.Under => Verdict.WithinLimit,
        Decision.Over => over,
        Decision.Unclear => Verdict.Inconclusive,
        _ => null,
    };
}
