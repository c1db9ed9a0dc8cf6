using PerfTest.Builds;
using PerfTest.Sampling;
using PerfTest.Workers;

namespace PerfTest.Tests.Sampling;

/// <summary>With real workers, which run the methods of <see cref="Launcher"/>.</summary>
public sealed class SamplerTests : IDisposable
{
    private readonly string log = Path.GetTempFileName();

    public void Dispose() => File.Delete(log);

    [Theory]
    [InlineData(0, 1)]
    [InlineData(1, 2)]
    [InlineData(100, 4)]
    public void A_launch_during_which_the_machine_slept_is_made_again_but_not_for_ever(int sleeps, int launches)
    {
        var sampler = Launch(nameof(Launcher.Work), sleeps);

        Assert.Equal(launches, new FileInfo(log).Length);
        Assert.Equal(TimeSpan.FromHours(sleeps > launches ? 1 : 0), sampler.Elapsed);
    }

    [Fact]
    public void A_failure_counts_only_if_the_machine_stayed_awake()
    {
        Assert.Contains("connection dropped", Assert.Throws<WorkerException>(() => Launch(nameof(Launcher.FailInTheFirstLaunch), sleeps: 0)).Message);
        File.WriteAllText(log, "");

        Assert.NotNull(Launch(nameof(Launcher.FailInTheFirstLaunch), sleeps: 1).Done);
    }

    [LinuxFact]
    public void Load_is_no_excuse_for_a_body_that_sleeps() => Assert.Equal(0, Launch(nameof(Launcher.Sleep), sleeps: 0).Load());

    [Fact]
    public void Threads_that_outnumber_the_cores_are_seen_to_lose_time() =>
        Assert.InRange(ForeignLoad.Against(8 * Environment.ProcessorCount), 0.3, 1);

    private Sampler Launch(string method, int sleeps)
    {
        var build = TestProject.Of(typeof(Launcher).Assembly).Host;
        var job = new Job(typeof(Launcher).AssemblyQualifiedName!, build.AssemblyName, typeof(Launcher).FullName!, method, log);
        var sampler = new Sampler(null, build, null, default) { Clock = new Sleeper(() => Math.Min(sleeps, new FileInfo(log).Length)) };
        sampler.Launch(precision: 1, new Target(build, job));
        return sampler;
    }

    /// <summary>Stands still, except that it jumps an hour for each sleep.</summary>
    private sealed class Sleeper(Func<long> sleeps) : TimeProvider
    {
        public override long TimestampFrequency => TimeSpan.TicksPerSecond;

        public override long GetTimestamp() => GetUtcNow().Ticks;

        public override DateTimeOffset GetUtcNow() => DateTimeOffset.UnixEpoch.AddHours(sleeps());
    }

    /// <summary>Adds a byte to the log in each launch.</summary>
    private sealed class Launcher : IWorkerAdapter
    {
        public void Run(Worker worker)
        {
            File.AppendAllText(worker.Job.Row, ".");
            worker.Measure(this, worker.Method, []);
        }

        public static void Work() => Thread.SpinWait(10);

        public static void Sleep() => Thread.Sleep(60);

        public static void FailInTheFirstLaunch() => Perf.Measure(new FileInfo(Worker.Current!.Job.Row).Length > 1 ? (Action)Work : throw new TimeoutException("The connection dropped."));
    }
}
