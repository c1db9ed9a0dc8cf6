using PerfTest.Baselines;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>A stage's numbers as aligned plain text.</summary>
internal static class CheckTable
{
    private const int ColumnGap = 3;

    public static List<string> Lines(StageResult stage, string againstHeading)
    {
        List<string[]> rows = [];
        foreach (var group in stage.Checks.GroupBy(Heading))
        {
            var compared = group.Any(check => check.Against is not null || check.Metric == Metric.Growth);
            rows.Add([rows.Count == 0 ? stage.Name : "", compared ? group.Key : "", "current", compared ? "change" : ""]);
            rows.AddRange(group.Select(check => (string[])[check.Metric == Metric.Ratio ? "time" : check.Label, Against(check), Value(check, check.Current), Change(check)]));
        }

        if (Collections(stage) is { } collections)
        {
            rows.Add(["GCs per 1000", stage.Against.Count > 0 ? Collections(stage with { Current = stage.Against }) ?? "0/0/0" : "", collections, "(gen 0/1/2)"]);
        }

        int[] widths = [.. Enumerable.Range(0, 4).Select(column => rows.Max(row => row[column].Length))];
        return [.. rows.Select(row => ("  " + string.Concat(row.Select((cell, column) => widths[column] == 0 ? "" : cell.PadRight(widths[column] + ColumnGap)))).TrimEnd())];

        string Heading(Check check) => check.Metric switch
        {
            Metric.TimeBudget or Metric.AllocationBudget => "budget",
            Metric.Ratio => check.Label,
            _ => stage.Checks.Any(other => other.Metric == Metric.Growth) ? "limit" : againstHeading,
        };
    }

    public static string Value(Check check, double value) => check.Metric switch
    {
        Metric.Allocated or Metric.AllocationBudget => Units.Bytes(value),
        Metric.Counter => Units.Number(value),
        Metric.Growth => Headlines.Exponent(value),
        _ => Units.Time(value),
    };

    public static string Change(Check check) => check switch
    {
        { Metric: Metric.Growth, Change: { } fit } => $"({Headlines.Exponent(fit.Lower)} to {Headlines.Exponent(fit.Upper)})",
        { Metric: Metric.Ratio, Change: { } ratio } => $"{Units.Factor(1 + ratio.Estimate)}  ({Units.Factor(1 + ratio.Lower)} to {Units.Factor(1 + ratio.Upper)})",
        { Change: { } change } => $"{Units.Change(change.Estimate)}  ({Units.Change(change.Lower)} to {Units.Change(change.Upper)})",
        { Against: null } => "",
        { Against: { } against } when against == check.Current => "same",
        { Against: 0 } => "from zero",
        { Against: { } against } => Units.Change((check.Current / against) - 1),
    };

    private static string Against(Check check) => check.Against is { } against ? Value(check, against) : check.Metric == Metric.Growth ? check.Limit : "";

    private static string? Collections(StageResult stage) => StoredCollections.Of(stage.Current) is { } rates && stage.Current[0].Size == 0
        ? string.Join('/', ((double[])[rates.Gen0, rates.Gen1, rates.Gen2]).Select(Units.Rough))
        : null;
}
