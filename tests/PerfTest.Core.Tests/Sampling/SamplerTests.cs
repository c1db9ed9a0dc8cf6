using PerfTest.Builds;
using PerfTest.Sampling;
using PerfTest.Workers;

namespace PerfTest.Tests.Sampling;

/// <summary>With real workers, which run <see cref="Launcher.Work"/> from this assembly.</summary>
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
        var build = TestProject.Of(typeof(Launcher).Assembly).Host;
        var job = new Job(typeof(Launcher).AssemblyQualifiedName!, build.AssemblyName, typeof(Launcher).FullName!, nameof(Launcher.Work), log);
        var sampler = new Sampler(null, build, null, default) { Clock = new Sleeper(() => Math.Min(sleeps, new FileInfo(log).Length)) };

        sampler.Launch(precision: 1, new Target(build, job));

        Assert.Equal(launches, new FileInfo(log).Length);
        Assert.Equal(TimeSpan.FromHours(sleeps > launches ? 1 : 0), sampler.Elapsed);
    }

    [Fact]
    public void Threads_that_outnumber_the_cores_are_seen_to_lose_time() =>
        Assert.InRange(ForeignLoad.Against(8 * Environment.ProcessorCount), 0.3, 1);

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

        public void Work() => Thread.SpinWait(10);
    }
}
