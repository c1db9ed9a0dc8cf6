using PerfTest.Reports;
using PerfTest.Verdicts;

namespace PerfTest.Cli;

/// <param name="Index">The first sample at the new level.</param>
/// <param name="Commit">That sample's commit.</param>
/// <param name="Change">The size of the step, as a fraction.</param>
internal sealed record Step(int Index, string? Commit, double Change);

/// <summary>One subject's samples, with what they show.</summary>
/// <param name="Subject">What was measured.</param>
/// <param name="Samples">Oldest first.</param>
/// <param name="Steps">Sudden and lasting changes.</param>
/// <param name="Creep">The growth that no step explains, if there is much of it.</param>
internal sealed record Trend(Subject Subject, Sample[] Samples, Step[] Steps, double? Creep)
{
    /// <summary>The default limit: anything less is not worth a look.</summary>
    private const double Notable = 0.1;

    /// <summary>A level is the median of at least this many samples, so that one odd run is none.</summary>
    private const int Shortest = 3, Longest = 9;

    public IEnumerable<string> Findings => Steps
        .Select(step => $"{(double.IsFinite(step.Change) ? Units.Change(step.Change) : "from zero")} at {(step.Commit is { } commit ? string.Concat(commit.Take(7)) : $"sample {step.Index + 1}")}")
        .Concat(Creep is { } creep ? [$"crept {Units.Change(creep)}"] : []);

    public static Trend Of(Subject subject, Sample[] samples)
    {
        var values = Array.ConvertAll(samples, sample => sample.Value);
        if (values.Length < 2 * Shortest || values.Max() <= values.Min() * (1 + Notable))
        {
            return new Trend(subject, samples, [], null);
        }

        // The detector also cuts a slope into pieces, so a cut counts only where the samples right beside it differ.
        int[] cuts = [0, .. Stats.ChangePoints(values, Shortest).Select(last => last + 1), values.Length];
        Step[] steps = [.. Enumerable.Range(1, cuts.Length - 2)
            .Select(i => new Step(cuts[i], samples[cuts[i]].Commit, Level(values[cuts[i]..cuts[i + 1]]) / Level([.. Enumerable.Reverse(values[cuts[i - 1]..cuts[i]])]) - 1))
            .Where(step => Math.Abs(step.Change) >= Notable && IsSudden(values, step))];

        var window = Math.Clamp(values.Length / 5, Shortest, Longest);
        var creep = (Stats.Median(values[^window..]) / Stats.Median(values[..window]) / steps.Aggregate(1.0, (total, step) => total * (1 + step.Change))) - 1;
        return new Trend(subject, samples, steps, creep is >= Notable and < double.PositiveInfinity && Rises(values) ? creep : null);

        static double Level(double[] nearestFirst) => Stats.Median(nearestFirst.Take(Longest));
    }

    public string Format(double value) => Subject.Measure == Subject.Allocated ? Units.Bytes(value) : Units.Time(value);

    /// <summary>At least half of the change lies between two neighbours.</summary>
    private static bool IsSudden(double[] values, Step step) =>
        double.IsInfinity(step.Change) || step.Change == -1 || Math.Log(values[step.Index] / values[step.Index - 1]) / Math.Log(1 + step.Change) >= 0.5;

    /// <summary>Of all pairs of samples, the later is the larger in most. In noise it is in half.</summary>
    private static bool Rises(double[] values) =>
        values.Select((value, i) => (long)values.Take(i).Sum(earlier => Math.Sign(value - earlier))).Sum() >= 0.5 * values.Length * (values.Length - 1) / 2;
}
