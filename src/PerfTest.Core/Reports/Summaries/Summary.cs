using PerfTest.Baselines;
using PerfTest.Running;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>What every report says about a set of results, before any markup.</summary>
internal sealed class Summary(IEnumerable<SavedResult> results)
{
    public static readonly string[] Headings = ["verdict", "test", "measure", "against", "current", "change", "limit"];

    /// <summary>Failures first, then from the largest slowdown to the largest gain.</summary>
    public SavedResult[] Results { get; } =
    [
        .. results.OrderByDescending(result => result.Outcome == Outcome.Failed).ThenByDescending(result => result.Change).ThenBy(result => result.Name, StringComparer.Ordinal),
    ];

    public string Title => "PerfTest: " + string.Join(", ", Projects);

    public string[] Projects => field ??= [.. Results.Select(Project).Distinct().Order(StringComparer.Ordinal)];

    public Machine[] Machines => field ??= [.. Results.Select(result => result.Environment).Distinct()];

    public IEnumerable<string> Environments => Machines.Select((machine, i) => $"environment {i + 1}: {Describe(machine)}");

    public string Counts
    {
        get
        {
            (int Count, string Label)[] always =
            [
                (Results.Count(WasCompared), "compared"), (Count(Verdict.Regressed), "regressed"), (Count(Verdict.Improved), "improved"), (Count(Verdict.Inconclusive), "inconclusive"),
                (Count(Verdict.NoBaseline, Verdict.NotCompared, Verdict.New, Verdict.Skipped), "not compared"), (Count(Verdict.Recorded), "rewritten"),
            ];
            (int Count, string Label)[] rare = [(Count(Verdict.OverBudget), "over budget"), (Count(Verdict.Failed), "failed to run")];
            return string.Join(", ", always.Concat(rare.Where(each => each.Count > 0)).Select(each => $"{each.Count} {each.Label}"));
        }
    }

    /// <summary>Null unless most times moved clearly in one direction.</summary>
    public string? SharedMove
    {
        get
        {
            const int Fewest = 3;
            const double Notable = 0.05;
            double[] changes = [.. Results.Select(result => result.Stages.SelectMany(stage => stage.Checks).FirstOrDefault(check => check is { Metric: Metric.Time, Against: > 0 }))
                .OfType<Check>().Select(check => (check.Current / check.Against!.Value) - 1).Order()];
            var moved = changes.Where(change => Math.Abs(change) >= Notable).GroupBy(Math.Sign).MaxBy(side => side.Count())?.ToList();
            return moved is { Count: >= Fewest } && moved.Count * 3 >= changes.Length * 2
                ? $"{moved.Count} of {changes.Length} tests moved together, by a median of {Units.Change(moved[moved.Count / 2])}. Look for one cause: shared code, a package, a runtime setting or the machine."
                : null;
        }
    }

    /// <summary>Why tests were not compared, each reason once with the tests that share it.</summary>
    public IEnumerable<string> Reasons => Results.Where(result => result.Outcome == Outcome.Skipped || result.Verdict is Verdict.NoBaseline or Verdict.NotCompared)
        .GroupBy(Reason).Select(same => $"{Name(same.First())}{(same.Count() > 1 ? $" and {same.Count() - 1} more" : "")}: {same.Key}");

    public IEnumerable<string> Rewritten => Results.Where(result => result.Written is not null).OrderBy(result => result.Written, StringComparer.Ordinal)
        .GroupBy(result => (result.Written, result.WrittenBecause)).Select(same => $"{same.Key.Written}{(same.Count() > 1 ? $" ({same.Count()} rows)" : "")}, because {same.Key.WrittenBecause}");

    /// <summary>Tests that ran in several environments and ended differently there, or took clearly different times or bytes.</summary>
    public IEnumerable<string> Differences => Machines.Length < 2 ? [] : Results.GroupBy(result => result.Test with { Framework = "" })
        .Where(same => same.DistinctBy(result => result.Environment).Count() > 1 && (same.DistinctBy(result => result.Verdict).Count() > 1 || AreApart(same, Metric.Time) || AreApart(same, Metric.Allocated)))
        .Select(same => $"{same.First().Name}: " + string.Join("; ", same.OrderBy(Place, StringComparer.Ordinal).Select(result =>
            $"{Place(result)} {Label(result.Verdict)}{string.Concat(result.Stages.Take(1).SelectMany(stage => stage.Checks).Take(2).Select(check => ", " + CheckTable.Value(check, check.Current)))}")));

    public static string Label(Verdict verdict) => verdict switch
    {
        Verdict.WithinLimit => "ok",
        Verdict.Recorded => "rewritten",
        Verdict.NoBaseline => "no baseline",
        Verdict.NotCompared => "not compared",
        Verdict.OverBudget => "over budget",
        _ => verdict.ToString().ToLowerInvariant(),
    };

    public static string Describe(Machine machine) => $"{machine.Os} {machine.Architecture}, {machine.Cpu}, {Units.Count(machine.Cores, "core", "cores")}, .NET {machine.Runtime}, {machine.Gc} GC";

    public string Place(SavedResult result) => $"environment {Array.IndexOf(Machines, result.Environment) + 1}";

    /// <summary>As short as still tells the results apart.</summary>
    public string Name(SavedResult result) => result.Name + (Projects.Length > 1 ? $" in {Project(result)}" : "") + (Machines.Length > 1 ? $", {Place(result)}" : "");

    /// <summary>One for each of <see cref="Headings"/>.</summary>
    public string[] Cells(SavedResult result) => result.Leading is { } check
        ?
        [
            Label(result.Verdict), Name(result), $"{result.Stages.First(stage => stage.Checks.Contains(check)).Name} {(check.Metric == Metric.Ratio ? "time to " : "")}{check.Label}{(IsBudget(check) ? " budget" : "")}".TrimStart(),
            check.Against is { } against ? CheckTable.Value(check, against) : "", CheckTable.Value(check, check.Current), IsBudget(check) ? "" : CheckTable.Change(check), check.Limit,
        ]
        : [Label(result.Verdict), Name(result), "", "", "", "", ""];

    private static string Project(SavedResult result) => $"{result.Test.Assembly} ({result.Test.Framework})";

    /// <summary>The distance to a budget is no change, and would read as one.</summary>
    private static bool IsBudget(Check check) => check.Metric is Metric.TimeBudget or Metric.AllocationBudget;

    private static bool WasCompared(SavedResult result) => result.Verdict is Verdict.WithinLimit or Verdict.Improved or Verdict.Inconclusive or Verdict.OverBudget or Verdict.Regressed;

    private static string Reason(SavedResult result) => result.Verdict == Verdict.NoBaseline ? $"no baseline yet. To record: {Commands.Update("1")}"
        : result.Problems.Length > 0 ? string.Join(' ', result.Problems)
        : result.Headline;

    private static bool AreApart(IEnumerable<SavedResult> same, Metric metric)
    {
        const double Clearly = 1.25;
        return same.SelectMany(result => result.Stages).SelectMany(stage => stage.Checks.Where(check => check.Metric == metric).Select(check => (stage.Name, check.Current)))
            .GroupBy(each => each.Name, each => each.Current).Any(values => values.Max() > Clearly * values.Min());
    }

    private int Count(params Verdict[] verdicts) => Results.Count(result => verdicts.Contains(result.Verdict));
}
