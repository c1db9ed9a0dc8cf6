using PerfTest.Builds;

namespace PerfTest.Reports;

/// <summary>PERFTEST_RESULTS: a folder for each recent run with a file for each test, and at the top the reports of the last run.</summary>
internal sealed class ResultFolder(string path)
{
    public const int MostRuns = 30;

    private const string RunPrefix = "run-";

    public string Path => path;

    public string Page => System.IO.Path.Combine(path, "report.html");

    public string LastResults => System.IO.Path.Combine(path, "results.json");

    /// <summary>The newest first.</summary>
    public IEnumerable<string> Runs => Directory.Exists(RunsFolder)
        ? Directory.GetDirectories(RunsFolder, RunPrefix + "*")
            .Where(run => ShortHash.IsHex(System.IO.Path.GetFileName(run)[RunPrefix.Length..], 8))
            .OrderByDescending(Directory.GetLastWriteTimeUtc)
        : [];

    private string RunsFolder => System.IO.Path.Combine(path, "runs");

    public static SavedResult[] Read(string run) => [.. Directory.GetFiles(run, "*.json").Order(StringComparer.Ordinal).SelectMany(ResultFormat.Read)];

    /// <summary>Returns the file. Its name is short, since runners copy attachments into deep folders.</summary>
    public static string Save(string run, TestId test, string extension, string text)
    {
        var method = FileNames.Safe(test.Method);
        var file = System.IO.Path.Combine(run, $"{method[..Math.Min(method.Length, 40)]}-{ShortHash.Of(test.Assembly, test.Framework, test.MethodName, test.Row)}{extension}");
        Directory.CreateDirectory(run);
        AtomicFile.Write(file, text);
        return file;
    }

    /// <summary>The folder that all test hosts with this key share.</summary>
    public string Run(string key) => System.IO.Path.Combine(RunsFolder, RunPrefix + ShortHash.Of(key));

    /// <summary>Reports on all that the run holds so far. The host that ends last thus covers every project.</summary>
    public void Publish(string run)
    {
        using var patience = new CancellationTokenSource(TimeSpan.FromSeconds(30));
        using var turn = FileLock.Take(System.IO.Path.Combine(RunsFolder, ".lock"), patience.Token);
        WriteReports(Read(run));
        foreach (var old in Runs.Where(other => other != run).Skip(MostRuns - 1))
        {
            Folders.TryDelete(old);
        }
    }

    public void WriteReports(SavedResult[] results)
    {
        var summary = new Summary(results);
        Directory.CreateDirectory(path);
        AtomicFile.Write(LastResults, ResultFormat.Write(results));
        AtomicFile.Write(System.IO.Path.Combine(path, "report.md"), MarkdownSummary.Of(summary, int.MaxValue));
        AtomicFile.Write(Page, ReportPage.Of(summary));
    }
}
