using System.Globalization;
using PerfTest.Baselines;
using PerfTest.Builds;
using PerfTest.Reports;
using PerfTest.Verdicts;

namespace PerfTest.Cli;

/// <summary>Where past numbers are found. A damaged file costs its own numbers and a warning.</summary>
internal static class Samples
{
    /// <summary>Oldest first. A patch with endless context holds the whole file, so one call of git reads every version.</summary>
    public static IEnumerable<(Subject Subject, Sample Sample)> FromGit(Git git, string baselines)
    {
        var log = git.Run(
            "-c", "core.quotePath=false", "--literal-pathspecs", "log", "--reverse", "--first-parent", "-m", "--format=%x00%H %ct", "--patch", "--unified=1000000", "--text",
            "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--no-prefix", "--diff-filter=AM", "HEAD", "--", baselines);
        Dictionary<Subject, (ReferenceIdentity, double)> last = [];
        foreach (var commit in Git.Split(log, '\0').Select(text => text.Split("\ndiff --git ")))
        {
            var head = commit[0].Trim().Split(' ');
            var when = DateTime.UnixEpoch.AddSeconds(long.Parse(head[1], CultureInfo.InvariantCulture));
            foreach (var (subject, reference, value) in commit.Skip(1).SelectMany(patch => Numbers(patch, head[0])))
            {
                // A file is also rewritten when another of its rows changes.
                if (last.GetValueOrDefault(subject) != (reference, value))
                {
                    last[subject] = (reference, value);
                    yield return (subject, new Sample(when, head[0], "baseline", value));
                }
            }
        }
    }

    public static IEnumerable<(Subject Subject, Sample Sample)> FromResults(ResultFolder folder) =>
        from file in folder.Runs.SelectMany(run => Directory.GetFiles(run, "*.json"))
        from result in Readable(() => ResultFormat.Read(file), "") ?? []
        from stage in result.Stages
        from check in stage.Checks
        where check.Metric is Metric.Time or Metric.TimeBudget or Metric.Allocated or Metric.AllocationBudget
        let measure = check.Metric is Metric.Time or Metric.TimeBudget ? check.Label : Subject.Allocated
        group (result, check) by (file, Subject: Subject.Of(result.Test.Assembly, result.Test.Framework, result.Test.MethodName, result.Test.Row, stage.Name, measure, result.Environment)) into same
        let first = same.First()
        orderby first.result.Ended
        select (same.Key.Subject, new Sample(first.result.Ended, first.result.Commit, "result", first.check.Current));

    private static IEnumerable<(Subject Subject, ReferenceIdentity Reference, double Value)> Numbers(string patch, string commit)
    {
        var lines = patch.Split('\n');
        var path = Array.Find(lines, line => line.StartsWith("+++ ", StringComparison.Ordinal))?[4..].TrimEnd('\t');
        if (path?.Split('/') is not [.., var assembly, var framework, var name] || !name.EndsWith(".json", StringComparison.Ordinal))
        {
            return [];
        }

        var text = string.Join('\n', lines.SkipWhile(line => !line.StartsWith('@')).Where(line => line is [' ' or '+', ..]).Select(line => line[1..])).TrimStart('\uFEFF');
        return Readable(() => BaselineFormat.Parse(text), $"{path} in {commit[..7]} is left out: ") is not { } file ? [] :
            from row in file.Rows
            from stage in row.Stages
            from number in stage.Time is { } time ? [(time.Measure, time.MedianNs), (Subject.Allocated, stage.AllocatedBytes)] : new (string Measure, double Value)[] { (Subject.Allocated, stage.AllocatedBytes) }
            select (Subject.Of(assembly, framework, file.Test, row.Row, stage.Name, number.Measure, row.Environment), row.Reference, number.Value);
    }

    private static T? Readable<T>(Func<T> read, string context)
        where T : class
    {
        try
        {
            return read();
        }
        catch (PerfTestException exception)
        {
            Session.Warn(context + exception.Message);
            return null;
        }
    }
}
