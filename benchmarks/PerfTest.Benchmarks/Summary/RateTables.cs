using PerfTest.Reports;
using PerfTest.Verdicts;

namespace PerfTest.Benchmarks.Summary;

/// <summary>The tables that suites of verdicts share.</summary>
internal static class RateTables
{
    public static void Rates(this Page page, IReadOnlyList<Observation> all, params RateTarget[] targets) => page.Table(
        ["Measure", "Target", "Result", "Met", "Tuning half", "Held-out half", "Quiet", "Loaded", "Missed on"],
        targets.Select(target => (string[])
        [
            target.Measure, target.Text, $"{target.In(all)}", target.Word(target.In(all)),
            .. Enum.GetValues<CorpusHalf>().Select(half => $"{target.In(all.Where(each => Workload.Named(each.Name).Half == half))}"),
            .. Enum.GetValues<Condition>().Select(condition => $"{target.In(all.Where(each => each.Condition == condition))}"),
            Misses(target, all.GroupBy(each => each.Name).Select(group => (group.Key, target.In(group)))),
        ]));

    public static string Misses(RateTarget target, IEnumerable<(string Name, Rate Rate)> rates) =>
        string.Join(", ", rates.Where(each => target.IsMissedBy(each.Rate)).Select(each => $"{each.Name} ({each.Rate.Count} of {each.Rate.Of})"));

    /// <summary>What each workload costs, and how large each planted slowdown read.</summary>
    public static void ByWorkload(this Page page, IReadOnlyList<Observation> all)
    {
        int[] slowdowns = [.. all.Select(each => each.Slowdown).Distinct().Order()];
        page.Paragraph("By workload: the median change that was reported, then the mean seconds spent on launches and pairs of launches for a verdict.");
        page.Table(
            ["Workload", "Kind", "Half", "A call", "Unchanged, quiet", "Unchanged, loaded", .. slowdowns.Where(slowdown => slowdown > 0).Select(slowdown => $"+{slowdown}%")],
            all.GroupBy(each => Workload.Named(each.Name)).Select(group => (string[])
            [
                group.Key.Name, group.Key.Kind, $"{group.Key.Half}",
                Median(group.Where(each => each is { Slowdown: 0, IsJudged: true }).Select(each => each.Nanoseconds), Units.Time),
                .. Enum.GetValues<Condition>().Select(condition => Cost([.. group.Where(each => each.Slowdown == 0 && each.Condition == condition)])),
                .. slowdowns.Where(slowdown => slowdown > 0).Select(slowdown => Cost([.. group.Where(each => each.Slowdown == slowdown)])),
            ]));
    }

    public static string MeanSeconds(IEnumerable<Observation> observations) => observations.Any() ? $"{observations.Average(each => each.Seconds):0.00} s" : "-";

    private static string Median(IEnumerable<double> values, Func<double, string> format) => values.Any() ? format(Stats.Median(values)) : "-";

    private static string Cost(Observation[] group) => group.Length == 0 ? "-"
        : $"{Median(group.Select(each => each.Change).OfType<double>(), change => $"{change:+0.0%;-0.0%;0.0%}")}, {MeanSeconds(group)}, {group.Average(each => each.Against.Length):0.0}";
}
