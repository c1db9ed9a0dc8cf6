using PerfTest.Baselines;
using PerfTest.Running;
using PerfTest.Sampling;
using PerfTest.Verdicts;

namespace PerfTest.Reports;

/// <summary>
/// One test case in a result file; docs/results.md describes the format. These files get published, so what a test wrote or
/// threw stays out of them.
/// </summary>
internal sealed record SavedResult
{
    public const int CurrentFormat = 1;

    public required int Format { get; init; }

    public required TestId Test { get; init; }

    public required Verdict Verdict { get; init; }

    public required Outcome Outcome { get; init; }

    public required string Headline { get; init; }

    public required DateTime Ended { get; init; }

    /// <summary>The whole test, with any build and any wait for its turn.</summary>
    public required double Seconds { get; init; }

    /// <summary>HEAD of the repository.</summary>
    public string? Commit { get; init; }

    public required Machine Environment { get; init; }

    /// <summary>Where a failed test is declared.</summary>
    public SourceLine? Source { get; init; }

    public string? Written { get; init; }

    public string? WrittenBecause { get; init; }

    public required string[] Problems { get; init; }

    public required string[] Notes { get; init; }

    public required string[] Causes { get; init; }

    public required SavedStage[] Stages { get; init; }

    public string Name => $"{Test.Class.Split('[')[0].Split('.')[^1]}.{Test.ShortName}";

    /// <summary>The check that speaks for the test: the worst, and among equals the first.</summary>
    public Check? Leading => Stages.SelectMany(stage => stage.Checks).MaxBy(check => check.Verdict == Verdict.NoBaseline ? Verdict.NotJudged : check.Verdict);

    /// <summary>How far the leading check moved from its baseline, as a fraction.</summary>
    public double? Change => Leading is { Metric: Metric.Time or Metric.Allocated or Metric.Counter, Against: { } against } check
        ? against == check.Current ? 0 : (check.Current / against) - 1
        : null;

    public static SavedResult From(TestResult result, double seconds, Redactor redactor) => new()
    {
        Format = CurrentFormat,
        Test = result.Test with { Row = redactor.OwnFolders(result.Test.Row) },
        Verdict = result.Verdict,
        Outcome = result.Outcome,
        Headline = redactor.OwnFolders(string.Join(' ', Headlines.For(result))),
        Ended = DateTime.UtcNow,
        Seconds = Math.Round(seconds, 3),
        Environment = Machine.Current,
        Written = result.Written is { } written ? redactor.OutsideRepository(written) : null,
        WrittenBecause = result.WrittenBecause is { } because ? redactor.AnyPaths(because) : null,
        Problems = result.Verdict == Verdict.Failed ? [] : [.. result.Problems.Select(redactor.AnyPaths)],
        Notes = [.. result.Notes.Select(redactor.AnyPaths)],
        Causes = [.. result.Causes],
        Stages = [.. result.Stages.Select(SavedStage.From)],
    };
}

/// <param name="File">Relative to the repository.</param>
/// <param name="Line">From 1.</param>
internal sealed record SourceLine(string File, int Line);

/// <summary>A <see cref="StageResult"/> with only the numbers of its launches.</summary>
internal sealed record SavedStage(string Name, string Method, double Seconds, Check[] Checks, Alarm[] Alarms, SavedLaunch[] Against, SavedLaunch[] Current)
{
    public static SavedStage From(StageResult stage) => new(
        stage.Name, stage.Method, Math.Round(stage.Seconds, 3), [.. stage.Checks], [.. stage.Alarms], [.. stage.Against.Select(SavedLaunch.From)], [.. stage.Current.Select(SavedLaunch.From)]);
}

/// <param name="Nanoseconds">The launch's time of a call.</param>
/// <param name="Bytes">Allocated by a call.</param>
/// <param name="Size">The size given to Perf.Scale, else 0.</param>
/// <param name="Slices">The nanoseconds of a call in each slice, in order.</param>
/// <param name="Calls">The calls in each slice.</param>
internal sealed record SavedLaunch(double Nanoseconds, double Bytes, int Size, double[] Slices, long[] Calls)
{
    public static SavedLaunch From(Launch launch) => new(
        launch.Nanoseconds,
        launch.Bytes,
        launch.Size,
        [.. launch.Slices.Select(slice => Math.Round(slice.Nanoseconds / slice.Calls, 3))],
        [.. launch.Slices.Select(slice => slice.Calls)]);
}
