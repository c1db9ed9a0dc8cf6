namespace PerfTest.Benchmarks.Summary;

/// <summary>How often something happened.</summary>
internal readonly record struct Rate(int Count, int Of)
{
    public double Share => (double)Count / Of;

    public static Rate Among(IEnumerable<Observation> observations, Func<Observation, bool> counts) => new(observations.Count(counts), observations.Count());

    public override string ToString() => Of == 0 ? "-" : $"{Share:0.###%} ({Count} of {Of})";
}

/// <summary>A bound on how often something may, or must, happen to a certain group of verdicts.</summary>
internal sealed record RateTarget(string Measure, Func<Observation, bool> Group, Func<Observation, bool> Counts, double Bound, bool IsFloor)
{
    /// <summary>With fewer verdicts, a rate that misses the bound could well show no error at all.</summary>
    public int Enough { get; init; } = Bound == 0 ? 1 : (int)Math.Round(1 / (IsFloor ? 1 - Bound : Bound));

    public string Text => Bound == 0 ? Enough > 1 ? $"0 in at least {Enough}" : "0" : $"{(IsFloor ? "at least" : "at most")} {Bound:0.##%}";

    public static RateTarget NotJudged { get; } = new("Crashed, lost or not compared", _ => true, each => !each.IsJudged, 0, false);

    public static RateTarget Fails(int slowdown, double atMost) =>
        new(slowdown == 0 ? "Unchanged code fails" : $"+{slowdown}% fails", each => each.Slowdown == slowdown, each => each.IsRed, atMost, false);

    public static RateTarget Caught(int slowdown, double atLeast) => new($"+{slowdown}% is caught", each => each.Slowdown == slowdown, each => each.IsCaught, atLeast, true);

    public static RateTarget Inconclusive(Condition condition, double atMost) =>
        new($"Inconclusive, {condition.ToString().ToLowerInvariant()}", each => each.Condition == condition, each => each.IsInconclusive, atMost, false);

    public Rate In(IEnumerable<Observation> observations) => Rate.Among(observations.Where(Group), Counts);

    public bool IsMissedBy(Rate rate) => IsFloor ? rate.Share < Bound : rate.Share > Bound;

    public string Word(Rate rate) => rate.Of == 0 ? "not run" : !IsMissedBy(rate) && rate.Of < Enough ? "too few to tell" : Finding.Word(!IsMissedBy(rate));
}
