namespace PerfTest.Reports;

/// <summary>Writes the files of each test as it ends, so that a run that is killed keeps what it had.</summary>
/// <param name="folder">The results folder.</param>
/// <param name="runKey">Shared by the hosts of one run.</param>
/// <param name="handOver">The logger's folder, if there is a logger.</param>
internal sealed class ResultWriter(ResultFolder folder, string runKey, string? handOver)
{
    public const string PlacesFile = "places";

    public string Run { get; } = folder.Run(runKey);

    /// <summary>Tells the logger, in another process, where this host saves its results. Returns the file.</summary>
    public string Announce(string root)
    {
        var file = Path.Combine(handOver!, PlacesFile);
        File.WriteAllLines(file, [folder.Path, Run, root]);
        return file;
    }

    /// <summary>Returns the files to attach.</summary>
    public string[] Save(TestId test, SavedResult result)
    {
        var json = ResultFormat.Write(result);
        try
        {
            ResultFolder.Save(Run, test, ".json", json);
        }
        finally
        {
            if (Directory.Exists(handOver))
            {
                // The summary needs no launches, and reading them would take most of its time.
                ResultFolder.Save(handOver, test, ".json", ResultFormat.Write(result with { Stages = [.. result.Stages.Select(stage => stage with { Against = [], Current = [] })] }));
            }
        }

        return Plots.File(result) is { } plot ? [ResultFolder.Save(Run, test, ".svg", plot)] : [];
    }
}
