using PerfTest.Builds;
using PerfTest.Measuring;
using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Workers;

namespace PerfTest.Causes;

/// <summary>Launches that watch a stage instead of timing it. They come after the verdict, and have no part in it.</summary>
internal sealed class Watcher(Build host, TimeSpan? timeout, CancellationToken cancellation)
{
    private static readonly TimeSpan ObservedTime = TimeSpan.FromMilliseconds(150), ProfiledTime = TimeSpan.FromSeconds(2);

    public Observation Observe(Target target, StageResult stage)
    {
        var folder = Directory.CreateTempSubdirectory("perftest-cause-").FullName;
        try
        {
            var file = Path.Combine(folder, "observation");
            return Observation.Read(file, Launch(target, stage, ObservedTime, new()
            {
                [Observation.FileVariable] = file,
                ["DOTNET_TieredCompilation"] = "1",
                ["DOTNET_TC_QuickJit"] = "1",
                ["DOTNET_TC_QuickJitForLoops"] = "1",
            }));
        }
        finally
        {
            Folders.TryDelete(folder);
        }
    }

    /// <summary>Has the runtime's own sampling profiler write a .nettrace file.</summary>
    public void Profile(Target target, StageResult stage, string file) => Launch(target, stage, ProfiledTime, new()
    {
        ["DOTNET_EnableEventPipe"] = "1",
        ["DOTNET_EventPipeOutputPath"] = file,
        ["DOTNET_EventPipeConfig"] = "Microsoft-DotNETCore-SampleProfiler:0:5,Microsoft-Windows-DotNETRuntime:0x18:5",
    });

    /// <summary>Returns how many calls its slices made.</summary>
    private long Launch(Target target, StageResult stage, TimeSpan time, Dictionary<string, string> variables)
    {
        var job = target.Job with
        {
            Stage = stage.Name,
            Slot = 1,
            Style = target.Job.Style with { Percentile = 0 },
            CallCountThreshold = WarmUp.ThresholdFor(stage.Current.Max(launch => launch.Nanoseconds)),
            Variables = variables,
        };
        using var side = new Side(target with { Job = job }, host, timeout, cancellation);
        side.AwaitStart();
        side.AwaitFirstCall();
        var calls = 0L;
        if (!job.Style.ColdStart)
        {
            side.AwaitWarmUp();

            // In growing slices, since per-call set-up takes time that the pilot does not show.
            // As single-threaded ones, which do not spend the time waiting for the JIT.
            for (var (began, next) = (TimeProvider.System.GetTimestamp(), 1L); TimeProvider.System.GetElapsedTime(began) < time; next = 1 + (calls / 2))
            {
                side.Request(new RunSlice(side.Warmed.Pilots.Length - 1, next, 0, SingleThreaded: true, Cpu: -1));
                calls += side.AwaitSlice().Calls;
            }
        }

        side.Finish();
        side.AwaitDone();
        return calls;
    }
}
