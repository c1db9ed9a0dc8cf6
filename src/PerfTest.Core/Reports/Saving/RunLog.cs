using System.Collections.Concurrent;
using System.Reflection;
using PerfTest.Builds;
using PerfTest.Running;

namespace PerfTest.Reports;

/// <summary>Saves each result of this test host as it comes, and hands them all to whoever ends the run.</summary>
internal sealed class RunLog
{
    /// <summary>Set by the logger, or by the user: hosts with the same value share a report.</summary>
    public const string RunVariable = "PERFTEST_RUN";

    /// <summary>Set by the logger: a private folder through which it learns the results, even if the results folder is read-only.</summary>
    public const string HandOverVariable = "PERFTEST_HAND_OVER";

    private static readonly ConcurrentDictionary<Assembly, Lazy<RunLog>> All = new();
    private static readonly string RunKey = Environment.GetEnvironmentVariable(RunVariable) is { Length: > 0 } key ? key : Guid.NewGuid().ToString();

    private readonly ConcurrentQueue<SavedResult> unreported = new();
    private readonly string? handOver = Environment.GetEnvironmentVariable(HandOverVariable);
    private readonly string root;
    private readonly string? commit;
    private readonly ResultFolder folder;
    private readonly ResultWriter writer;
    private readonly Redactor redactor;

    private RunLog(TestProject project)
    {
        // Not from the suite, which a mistyped variable stops from being made. That failure is a result too.
        root = project.Home;
        folder = new ResultFolder(Settings.Read(name => name == "PERFTEST_RESULTS" ? Environment.GetEnvironmentVariable(name) : null, root).ResultsDirectory);
        writer = new ResultWriter(folder, RunKey, handOver);
        redactor = new Redactor(root, Environment.GetFolderPath(Environment.SpecialFolder.UserProfile));
        commit = Git.IsRoot(root) ? Attempt(() => new Git(root, default).Try("rev-parse", "HEAD") is { Succeeded: true } head ? head.Output.Trim() : null) : null;
        if (handOver is null)
        {
            AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.Write(End().Text);
        }
        else
        {
            Attempt(() => writer.Announce(root));
        }
    }

    /// <summary>Returns the files to attach. It never throws: no trouble with a report may change a verdict.</summary>
    public static string[] Add(TestCase test, TestResult result, double seconds) =>
        Attempt(() => All.GetOrAdd(test.Class.Assembly, assembly => new(() => new RunLog(TestProject.Of(assembly)))).Value.Add(test.Method, result, seconds)) ?? [];

    /// <summary>Ends the run in this process. PerfTest.TestingPlatform binds to this method by name.</summary>
    public static (string Text, string[] Files) EndAll()
    {
        var ends = All.Values.Where(log => log.IsValueCreated).Select(log => log.Value.End()).ToList();
        return (string.Concat(ends.Select(end => end.Text)), [.. ends.SelectMany(end => end.Files)]);
    }

    private static T? Attempt<T>(Func<T?> work)
        where T : class
    {
        try
        {
            return work();
        }
        catch (Exception)
        {
            // The end of the run meets the same obstacle, and names it in the summary.
            return null;
        }
    }

    private string[] Add(MethodInfo method, TestResult result, double seconds)
    {
        var saved = SavedResult.From(result, seconds, redactor) with
        {
            Commit = commit,
            Source = result.Outcome == Outcome.Failed ? Attempt(() => SourceLines.Of(method, root)) : null,
        };
        if (handOver is null)
        {
            unreported.Enqueue(saved);
        }

        return writer.Save(result.Test, saved);
    }

    private (string Text, string[] Files) End()
    {
        List<SavedResult> results = [];
        while (unreported.TryDequeue(out var result))
        {
            results.Add(result);
        }

        return results.Count == 0 ? ("", []) : (
            RunEnd.Report([.. results], folder, writer.Run, root, Environment.GetEnvironmentVariable),
            [.. results.Select(result => result.Written).OfType<string>().Distinct().Select(written => Path.GetFullPath(written, root)).Append(folder.Page).Where(File.Exists)]);
    }
}
