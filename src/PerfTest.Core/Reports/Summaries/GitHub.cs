using PerfTest.Builds;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>What GitHub Actions shows outside the log.</summary>
internal static class GitHub
{
    /// <summary>GitHub drops a step's summary that is over 1 MiB, and several projects share it.</summary>
    private const int MostRows = 200;

    public static void AppendStepSummary(string file, Summary summary)
    {
        using var patience = new CancellationTokenSource(TimeSpan.FromSeconds(10));
        using var turn = FileLock.Take(file + ".perftest-lock", patience.Token);
        File.AppendAllText(file, "\n" + MarkdownSummary.Of(summary, MostRows));
    }

    /// <param name="summary">The results.</param>
    /// <param name="repository">The repository's folder within the workspace.</param>
    public static IEnumerable<string> Annotations(Summary summary, string repository) =>
        summary.Results.Where(result => result.Verdict is Verdict.Regressed or Verdict.OverBudget).Select(result =>
        {
            var place = result.Source is { } source ? $"file={Property(repository == "." ? source.File : $"{repository.Replace('\\', '/')}/{source.File}")},line={source.Line}," : "";
            return $"::error {place}title={Property(summary.Name(result))}::{string.Join("%0A", result.Causes.Prepend(result.Headline).Select(Data))}";
        });

    private static string Data(string text) => ConsoleSummary.Plain(text).Replace("%", "%25", StringComparison.Ordinal);

    private static string Property(string text) => Data(text).Replace(":", "%3A", StringComparison.Ordinal).Replace(",", "%2C", StringComparison.Ordinal);
}
