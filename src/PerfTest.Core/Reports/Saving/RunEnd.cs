namespace PerfTest.Reports;

/// <summary>What happens once the last test of a project has ended: the reports, and the text for the console.</summary>
internal static class RunEnd
{
    /// <summary>PerfTest.TestLogger binds to this method by name.</summary>
    public static string FromHandOver(string handOver) => File.ReadAllLines(Path.Combine(handOver, ResultWriter.PlacesFile)) is [var folder, var run, var root]
        ? Report(ResultFolder.Read(handOver), new ResultFolder(folder), run, root, Environment.GetEnvironmentVariable)
        : "";

    public static string Report(SavedResult[] results, ResultFolder folder, string run, string root, Func<string, string?> variable)
    {
        var summary = new Summary(results);
        List<string> lines = ["", .. ConsoleSummary.Lines(summary)];
        Attempt("The report", () =>
        {
            folder.Publish(run);
            lines.Add($"  Report: {folder.Page}");
        });
        if (variable("GITHUB_ACTIONS") == "true")
        {
            lines.AddRange(GitHub.Annotations(summary, variable("GITHUB_WORKSPACE") is { Length: > 0 } workspace ? Path.GetRelativePath(workspace, root) : "."));
        }

        if (variable("GITHUB_STEP_SUMMARY") is { Length: > 0 } stepSummary)
        {
            Attempt("The step summary", () => GitHub.AppendStepSummary(stepSummary, summary));
        }

        return string.Join(Environment.NewLine, [.. lines, "", ""]);

        void Attempt(string what, Action write)
        {
            try
            {
                write();
            }
            catch (Exception exception)
            {
                lines.Add($"  {what} could not be written: {exception.Message}");
            }
        }
    }
}
