using PerfTest.Sampling;
using PerfTest.Workers;

namespace PerfTest.Tests.Fakes;

/// <summary>Scripted launches. The script is given the target and how many launches of that side came before.</summary>
internal sealed class FakeSampler(string? stage, string[] stages, Func<Target, int, Launch[]> script) : ISampler
{
    private readonly int[] launched = new int[2];

    public string? Stage { get; private set; } = stage;

    public TimeSpan Elapsed { get; private set; }

    public double ForeignLoad { get; init; }

    public double PaceNanoseconds { get; init; }

    public double CalmWideLoopNanoseconds { get; init; }

    public TimeSpan Paused { get; private set; }

    public Done? Done { get; private set; }

    public Launch[][] Launch(double precision, params Target[] targets)
    {
        var launches = Array.ConvertAll(targets, target => script(target with { Job = target.Job with { Stage = Stage ?? stages[0] } }, launched[target.IsOtherSide ? 0 : 1]++));
        (Stage, Done, Elapsed) = (Stage ?? stages[0], new Done(stages, "", 0), Elapsed + TimeSpan.FromSeconds(0.3));
        return launches;
    }

    public double Load() => ForeignLoad;

    public void Pause(TimeSpan time) => Paused += time;
}
