using System.Diagnostics;
using System.Globalization;
using PerfTest.Baselines;
using PerfTest.Builds;
using PerfTest.Platforms;
using PerfTest.Reports;

namespace PerfTest.Cli;

internal static class DoctorCommand
{
    public static void Run(Session session)
    {
        var ratios = Session.WithProgress("Waiting for other measurements to end", progress => Probe.Ratios(session.Settings.LockName, progress, session.Cancellation));
        var smallest = Session.WithProgress("Trying slowdowns", _ => Probe.SmallestSlowdown(ratios));
        var noise = Math.Sqrt(ratios.Average(ratio => ratio * ratio));
        var timer = new { StepNanoseconds = TimerStep(), LeavesOutQueueing = Platform.Current.SeesQueueing };
        var history = session.Git is { } git ? new { Commits = int.Parse(git.Run("rev-list", "--count", "HEAD"), CultureInfo.InvariantCulture), Shallow = git.IsShallow() } : null;
        var cache = Cache(session.Settings.CacheDirectory);
        session.Show(
            new { Environment = Machine.Current, Timer = timer, Noise = noise, SmallestSlowdown = smallest, Git = history, Cache = cache },
            () => Session.Table(
                ["check", "finding"],
                [
                    ["machine", Summary.Describe(Machine.Current)],
                    ["timer", $"steps of {Units.Time(timer.StepNanoseconds)}; time spent waiting for a CPU {(timer.LeavesOutQueueing ? "is left out" : "counts, so keep the machine quiet")}"],
                    ["noise", $"identical code reads {Units.Percent(noise)} apart in a pair of launches ({Probe.Pairs} pairs)"],
                    ["smallest slowdown", smallest is { } least ? $"{Units.Percent(least)}, with a limit of {Units.Percent(least / 2)}; a noisier body needs more" : "not even a doubling; find what keeps this machine busy"],
                    [
                        "git", history is null ? "no commits here, so references can come only from the cache"
                            : $"{Units.Count(history.Commits, "commit", "commits")}, {(history.Shallow ? "shallow: older references cannot be rebuilt. To fix: git fetch --unshallow" : "the whole history")}",
                    ],
                    ["cache", cache.Problem ?? $"{Units.Count(cache.Builds, "build", "builds")}, {Units.Bytes(cache.Bytes)}, in {cache.Folder}"],
                ]));
    }

    /// <summary>The least that two readings differ by, which is the clock's resolution or the cost of reading it.</summary>
    private static double TimerStep() => Enumerable.Range(0, 1000).Min(_ =>
    {
        long first = Stopwatch.GetTimestamp(), next;
        do
        {
            next = Stopwatch.GetTimestamp();
        }
        while (next == first);
        return (next - first) * 1e9 / Stopwatch.Frequency;
    });

    private static CacheState Cache(string folder)
    {
        try
        {
            var cache = new BuildCache(folder);
            cache.CreateWorkFolder().Dispose();
            var builds = cache.Folder("builds");
            return new(folder, Directory.GetDirectories(builds).Length, Folders.FilesOf(builds).Values.Sum(file => file.Length), null);
        }
        catch (Exception exception) when (Folders.IsFileError(exception))
        {
            return new(folder, 0, 0, $"unusable: {exception.Message} Set PERFTEST_CACHE to a folder that you own.");
        }
    }

    private sealed record CacheState(string Folder, int Builds, long Bytes, string? Problem);
}
