using PerfTest.Reports;

namespace PerfTest.Cli;

internal static class ReportCommand
{
    public static void Run(Session session, DirectoryInfo[] folders, DirectoryInfo? output)
    {
        var target = new ResultFolder(output?.FullName ?? Path.Combine(session.Settings.ResultsDirectory, "merged"));
        var files = folders.Select(folder => new ResultFolder(folder.FullName).LastResults).ToList();
        if (files.Find(file => !File.Exists(file)) is { } missing)
        {
            throw new PerfTestException($"There is no {missing}. Name folders that a test run has finished writing, such as TestResults/perftest.");
        }

        if (files.Contains(target.LastResults))
        {
            throw new PerfTestException($"{target.Path} is one of the folders to merge, and its results would be overwritten. Give --out another folder.");
        }

        var summary = Session.WithProgress("Merging", _ =>
        {
            SavedResult[] results = [.. files.SelectMany(ResultFormat.Read).DistinctBy(result => (result.Test, result.Environment, result.Ended))];
            target.WriteReports(results);
            return new Summary(results);
        });
        session.Show(
            new { Report = target.Page, Results = target.LastResults, Tests = summary.Results.Length, summary.Counts, Environments = summary.Machines, summary.Differences },
            () => Session.Say(
            [
                .. ConsoleSummary.Lines(summary), .. summary.Differences.Select(line => "  Differs: " + line), .. summary.Environments.Select(line => "  " + line), $"  Report: {target.Page}",
            ]));
    }
}
