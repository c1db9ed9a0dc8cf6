using System.Globalization;
using PerfTest.Running;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>A result as a test shows it: the verdict first, the numbers, and last what to do.</summary>
internal static class Messages
{
    public static TestReport Report(TestResult result)
    {
        var text = Text(result);

        // Runners show a failure's output right under its message, where the same text again would only confuse.
        var output = string.Join("\n\n", ((string[])[result.Outcome == Outcome.Failed ? "" : text, .. result.Stages.Select(Spread), result.Output.TrimEnd()]).Where(part => part.Length > 0));
        return new TestReport(result.Outcome, text, output.Length > 0 ? output + "\n" : "") { StackTrace = result.StackTrace };
    }

    public static string Text(TestResult result)
    {
        List<string> lines = [];
        if (result is { BodyChanged: true, Outcome: not Outcome.Passed, Verdict: not (Verdict.Failed or Verdict.Skipped) })
        {
            lines.Add($"The body of {result.Test.Method} has changed since {result.Revision ?? "its baseline"}, so the two sides may not do the same work.");
        }

        lines.AddRange(Headlines.For(result));
        if (result.Verdict is Verdict.Failed or Verdict.Skipped)
        {
            return string.Join('\n', [.. lines, .. result.Problems]);
        }

        foreach (var stage in result.Stages)
        {
            lines.Add("");
            lines.AddRange(CheckTable.Lines(stage, result.Revision is null ? "baseline" : "revision"));
            lines.Add("");
            lines.Add(string.Create(CultureInfo.InvariantCulture, $"  {stage.Method}, {stage.Seconds:0.0} s."));
            lines.AddRange(stage.Alarms.Select(alarm => "  Alarm: " + alarm.Text));
        }

        lines.AddRange(result.Causes.Select((cause, i) => (i == 0 ? "  Look at: " : "           ") + cause));
        lines.AddRange(result.Notes.Concat(result.Problems).Concat(Advice(result)).Select(line => "  " + line.ReplaceLineEndings("\n  ")));
        return string.Join('\n', lines);
    }

    private static string Spread(StageResult result)
    {
        const int Bins = 32;
        var stage = SavedStage.From(result);
        return Histogram.Of(stage, Bins) is { } histogram
            ? string.Join('\n', [$"  Time of a call, by slice{(stage.Name.Length > 0 ? $" of {stage.Name}" : "")}:", .. histogram.Lines(Plots.AgainstName(stage))])
            : "";
    }

    private static IEnumerable<string> Advice(TestResult result) => result switch
    {
        { Verdict: Verdict.Inconclusive, Updating: true } => [$"The baseline is unchanged. To rewrite it anyway: {Commands.Update("all", result.FilterArguments)}"],
        { Verdict: Verdict.Inconclusive } => ["Run it again on a quieter machine, steady the body, or widen the limit."],
        { Verdict: Verdict.OverBudget } => ["Make the code cheaper, or change the limit on the test's attribute."],
        { Verdict: Verdict.WithinLimit, Updating: true } => ["Nothing really changed, so no baseline was written."],
        { Revision: not null } => [],
        { Verdict: Verdict.Regressed } => [$"To accept: {Update(result)}"],
        { Verdict: Verdict.Improved } => [$"To keep the gain, accept it: {Update(result)}"],
        { Verdict: Verdict.NoBaseline } => [$"To record one: {Update(result)}"],
        _ => [],
    };

    private static string Update(TestResult result) => Commands.Update("1", result.FilterArguments);
}
