using PerfTest.Builds;
using PerfTest.Measuring;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>Takes one worker through its phases and keeps what it answers.</summary>
internal sealed class Side(Target target, Build host, TimeSpan? timeout, CancellationToken cancellation) : ISliceSource, IDisposable
{
    private readonly WorkerProcess worker = new(WorkerCommand.For(target.Build, target.Job, host), target.Job, cancellation);
    private FirstCall? firstCall;
    private Warmed? warmed;
    private TimeSpan expected;
    private double callsMade;

    public FirstCall FirstCall => firstCall!;

    public Warmed Warmed => warmed!;

    public List<Slice>[] Slices { get; private set; } = [];

    public Done? Done { get; private set; }

    public void AwaitStart() => Receive<Started>("setting the test up", Patience.ForFixtures(timeout));

    public void AwaitFirstCall()
    {
        if (target.Job.Style.ColdStart)
        {
            worker.Send(new RunSlice(0, 1, 0, SingleThreaded: true, Cpu: -1));
        }

        firstCall = Receive<FirstCall>("making the first call", Patience.ForOneCall(timeout));
    }

    public void AwaitWarmUp()
    {
        warmed = Receive<Warmed>("warming up", Patience.ForCalls(timeout, TimeSpan.FromSeconds(WarmUpSubject.ProgressSeconds) + Duration(FirstCall.Slice.WallNanoseconds)));
        Slices = Array.ConvertAll(warmed.Pilots, _ => new List<Slice>());
    }

    public void Request(RunSlice slice)
    {
        worker.Send(slice);
        callsMade += (slice.Calls + slice.LeadIn) * Math.Max(1, target.Job.Style.Threads);
        expected = Duration((slice.Calls + slice.LeadIn) * Warmed.Pilots[slice.Body].NanosecondsPerCall);
    }

    public Slice AwaitSlice() => Receive<SliceDone>("being measured", Patience.ForCalls(timeout, expected)).Slice;

    public void Finish() => worker.Send(new Finish());

    public void AwaitDone() => Done = Receive<Done>("finishing the test", Patience.ForFixtures(timeout));

    /// <summary>One for each body.</summary>
    public Launch[] Launches(Interruptions interruptions) => warmed is null
        ? [Launch.From([FirstCall.Slice], target.Job.Style)]
        : [.. warmed.Pilots.Select((pilot, body) => Launch.From(Slices[body], target.Job.Style, pilot, interruptions) with
        {
            HeapGrowth = (long)(Done!.HeapGrowth * (Slices[body].Sum(slice => slice.Calls) / callsMade)),
            SawLazySequence = warmed.SawLazySequence,
            EmptyNanoseconds = warmed.EmptyNanoseconds,
        })];

    public void Dispose() => worker.Dispose();

    private static TimeSpan Duration(double nanoseconds) => TimeSpan.FromMicroseconds(nanoseconds / 1000);

    private T Receive<T>(string phase, Patience patience)
        where T : Message
    {
        try
        {
            return worker.Receive<T>(phase, patience);
        }
        catch (WorkerException exception)
        {
            exception.IsOtherSide = target.IsOtherSide;
            throw;
        }
    }
}
