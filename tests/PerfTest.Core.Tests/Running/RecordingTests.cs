using PerfTest.Baselines;
using PerfTest.Sampling;
using PerfTest.Tests.Fakes;

namespace PerfTest.Tests.Running;

public class RecordingTests
{
    [Theory]
    [InlineData(0, 6)]
    [InlineData(4, 2)]
    [InlineData(20, 2)]
    public void Launches_that_had_no_calm_core_are_outwaited_and_left_out(int crowdedLaunches, int storedLaunches)
    {
        var (time, _) = Record(crowdedLaunches);

        Assert.Equal((1000, 1000, 100, storedLaunches), (time.MedianNs, time.MaxNs, time.UsualWideLoopNs, time.Launches));
    }

    [Fact]
    public void A_neighbour_that_stays_is_stored_with_the_time()
    {
        var (time, elapsed) = Record(crowdedLaunches: int.MaxValue);

        Assert.Equal((1600, 100, 200), (time.MedianNs, time.WideLoopNs, time.UsualWideLoopNs));
        Assert.InRange(elapsed.TotalSeconds, 15, 16);
    }

    private static (StoredTime Time, TimeSpan Elapsed) Record(int crowdedLaunches)
    {
        var crowded = Scene.Takes(1600) with { Alone = new CoreState(200, MissedCalm: true) };
        var calm = Scene.Takes(1000) with { Alone = new CoreState(100) };
        var scene = new Scene { Row = null, Updating = true, WideLoop = (100, 150), Current = launch => launch < crowdedLaunches ? crowded : calm };
        return (scene.Record().Single().Time!, scene.Samplers[0].Elapsed);
    }
}
