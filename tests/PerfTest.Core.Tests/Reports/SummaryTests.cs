using PerfTest.Reports;
using PerfTest.Verdicts;
using static PerfTest.Tests.Reports.MadeUp;

namespace PerfTest.Tests.Reports;

public sealed class SummaryTests
{
    [Fact]
    public void The_table_runs_from_worst_to_best_and_says_what_was_rewritten_and_skipped()
    {
        var summary = Of(
            Result("Gain", -0.3, Verdict.Improved),
            Result("Loss", 0.31, Verdict.Regressed),
            new TestResult(Result("Lost").Test, Verdict.NotCompared) { Problems = ["The clone is shallow."] },
            Result("Kept", 0.2, Verdict.Recorded) with { Written = "baselines/Kept.json", WrittenBecause = "it got worse" });

        Assert.Equal(
            """
            PerfTest: Shop.Tests (net11.0)
              verdict       test        measure  against  current  change                limit
              regressed     Cases.Loss  time     1.00 µs  1.31 µs  +31%  (+29% to +33%)  10%
              rewritten     Cases.Kept  time     1.00 µs  1.20 µs  +20%  (+18% to +22%)  10%
              improved      Cases.Gain  time     1.00 µs  700 ns   -30%  (-32% to -28%)  10%
              not compared  Cases.Lost

              Rewrote baselines/Kept.json, because it got worse
              Not judged: Cases.Lost: The clone is shallow.
              2 compared, 1 regressed, 1 improved, 0 inconclusive, 1 not compared, 1 rewritten
            """,
            string.Join('\n', ConsoleSummary.Lines(summary)));
    }

    [Fact]
    public void A_long_run_hides_only_rows_that_need_no_attention()
    {
        var lines = ConsoleSummary.Lines(Of([.. Many(100), Result("Doubt", 0, Verdict.Inconclusive)]));

        Assert.Contains(lines, line => line.StartsWith("  inconclusive  Cases.Doubt", StringComparison.Ordinal));
        Assert.Contains("  and 80 more in the report", lines);
    }

    [Theory]
    [InlineData(new[] { 0.07, 0.08, 0.09, 0.0 }, "3 of 4 tests moved together, by a median of +8.0%")]
    [InlineData(new[] { 0.07, 0.08, -0.09, -0.08 }, null)]
    [InlineData(new[] { 0.01, 0.02, 0.01, 0.5 }, null)]
    public void Tests_that_move_together_are_pointed_out(double[] changes, string? expected) =>
        Assert.Equal(expected, Of([.. changes.Select((change, i) => Result($"Test{i}", change))]).SharedMove?.Split(". ")[0]);

    [Fact]
    public void A_name_stays_text_in_Markdown_and_in_the_log_of_a_CI_service()
    {
        var summary = Of(Result("Row", 1, Verdict.Regressed, "a|b <i>[x](y)\n::stop-commands::z ###[error] 5%,\u001b"));

        Assert.Contains(@"| Cases.Row(a\|b \<i\>\[x\](y) \:\:stop-commands", MarkdownSummary.Of(summary, 10));
        var annotation = Assert.Single(GitHub.Annotations(summary, "."));
        Assert.StartsWith("::error title=Cases.Row(a|b <i>[x](y) %3A%3Astop-commands%3A%3Az # # #[error] 5%25%2C )::Row(", annotation);
        Assert.All([annotation, .. ConsoleSummary.Lines(summary)], line => Assert.DoesNotMatch(@"\p{Cc}|##", line));
    }

    [Fact]
    public void A_test_that_differs_by_environment_is_listed()
    {
        SavedResult Elsewhere(TestResult result) => Saved(result) with { Environment = Saved(result).Environment with { Os = "Other" } };

        var summary = new Summary([Saved(Result("Same")), Elsewhere(Result("Same")), Saved(Result("Apart")), Elsewhere(Result("Apart", 0.5, Verdict.Regressed))]);

        Assert.StartsWith("Cases.Apart: environment 1 regressed, 1.50 µs, 64 B; environment 2 ok, 1.00 µs", Assert.Single(summary.Differences));
    }

    [Fact]
    public void The_histogram_puts_a_slower_side_to_the_right()
    {
        var output = Messages.Report(Result("Loss", 1, Verdict.Regressed)).Output;

        Assert.Matches(@"baseline \|[▁-█]+ +\|\n  current  \| +[▁-█]+\|\n", output);
    }

    private static Summary Of(params TestResult[] results) => new(results.Select(Saved));
}
