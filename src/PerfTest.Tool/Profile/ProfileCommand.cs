using PerfTest.Builds;
using PerfTest.Causes;

namespace PerfTest.Cli;

/// <summary>Goes through <c>dotnet test</c>, since only the test's own framework can find it and set it up.</summary>
internal static class ProfileCommand
{
    public static void Run(Session session, string test, DirectoryInfo? project, DirectoryInfo? output)
    {
        if (string.IsNullOrWhiteSpace(test) || !test.All(letter => char.IsLetterOrDigit(letter) || letter is '.' or '_' or '+'))
        {
            throw new PerfTestException($"\"{test}\" is not the name of a test. Give the method, with or without its class and without arguments, such as ParserTests.Parse.");
        }

        if (project is { Exists: false })
        {
            throw new PerfTestException($"{project} is not a folder. Give --project the folder that holds the test project.");
        }

        var work = Directory.CreateTempSubdirectory("perftest-profile-").FullName;
        try
        {
            var files = Session.WithProgress($"Running {test} in both builds", progress =>
            {
                var run = session.Dotnet(
                    project?.FullName ?? Environment.CurrentDirectory,
                    ["test", "-c", "Release", "--filter", $"FullyQualifiedName~{test}"],
                    new() { [Investigation.ProfileVariable] = work, ["PERFTEST_RESULTS"] = work, ["PERFTEST_UPDATE"] = "0", ["PERFTEST_MODE"] = "", ["GITHUB_STEP_SUMMARY"] = "" });
                var traces = Directory.GetFiles(work, "*.nettrace").Order(StringComparer.Ordinal).ToList();
                if (traces.Count == 0)
                {
                    throw new PerfTestException($"No perf test with \"{test}\" in its name was measured. dotnet test said:\n{run.Output}{run.Error}");
                }

                progress("Converting the traces");
                var folder = Directory.CreateDirectory(output?.FullName ?? Path.Combine(session.Settings.ResultsDirectory, "profiles")).FullName;
                return traces.ConvertAll(trace => Speedscope.Convert(trace, folder));
            });
            var compared = files.Exists(file => file.EndsWith(".baseline.speedscope.json", StringComparison.Ordinal));
            session.Show(
                new { Files = files },
                () => Session.Say([.. files, compared ? "Open them in speedscope." : "Open it in speedscope. There is no reference build, so only the current one was profiled."]));
        }
        finally
        {
            Folders.TryDelete(work);
        }
    }
}
