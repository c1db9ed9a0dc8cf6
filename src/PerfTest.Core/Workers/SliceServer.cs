using System.Runtime.CompilerServices;
using PerfTest.Causes;
using PerfTest.Measuring;
using PerfTest.Platforms;

namespace PerfTest.Workers;

/// <summary>Warms one stage up, then runs slices of it as the host asks.</summary>
internal sealed class SliceServer(Job job, Channel channel, SizedBody[] bodies, Platform platform)
{
    private readonly Meter[] meters = Array.ConvertAll(bodies, body => Meter.For(body.Body, job.Style, platform));

    /// <summary>Returns when the host has had enough, with the growth of the live heap over the slices.</summary>
    public long Serve(string stage, Slice? firstCall)
    {
        WorkerProgram.Entering?.Invoke(Phase.WarmUp);
        channel.Send(new FirstCall(stage, firstCall ?? MakeFirstCall()));
        if (job.Style.ColdStart)
        {
            channel.Receive();
            WorkerProgram.Entering?.Invoke(Phase.TearDown);
            return 0;
        }

        var subjects = Array.ConvertAll(meters, meter => new WarmUpSubject(meter, platform, () => channel.Send(new Warming())));
        var pilots = new Pilot[meters.Length];
        for (var i = 0; i < pilots.Length; i++)
        {
            var (warmth, perCall) = WarmUp.Run(subjects[i], job.CallCountThreshold);
            pilots[i] = new Pilot(bodies[i].Size, bodies[i].InputBytes, perCall, meters[i].FloorNanoseconds, warmth);
        }

        var liveBytes = Heap.LiveBytes();
        if (Array.Exists(subjects, subject => subject.Allocates))
        {
            Heap.TouchNursery();
        }

        var usesOtherThreads = job.Style.Threads > 1 || Array.Exists(subjects, subject => subject.UsesOtherThreads);
        channel.Send(new Warmed(pilots, usesOtherThreads, platform.CurrentCpu, ConsumedValues.SawLazySequence, EmptyNanoseconds(), liveBytes));
        WorkerProgram.Entering?.Invoke(Phase.Slices);
        RunSlices(subjects[0]);
        WorkerProgram.Entering?.Invoke(Phase.TearDown);
        return Heap.LiveBytes() - liveBytes;
    }

    private Slice MakeFirstCall()
    {
        meters[0].ExcludeQueueing = job.Style.Threads == 0;
        meters[0].Run(0);
        return meters[0].Run(1);
    }

    private void RunSlices(WarmUpSubject jit)
    {
        var cpu = -1;
        while (channel.Receive() is RunSlice request)
        {
            if (request.Cpu != cpu)
            {
                platform.Pin(cpu = request.Cpu);
            }

            var meter = meters[request.Body];
            meter.ExcludeQueueing = request.SingleThreaded;
            if (!request.SingleThreaded)
            {
                jit.WaitIfCompiling();
            }

            meter.LeadIn(request.LeadIn);
            channel.Send(new SliceDone(meter.Run(request.Calls)));
        }

        platform.Pin(-1);
    }

    private double EmptyNanoseconds()
    {
        const int Calls = 20_000;
        var empty = new Meter(new ActionBody([MethodImpl(MethodImplOptions.AggressiveOptimization)] () => { }), platform) { ExcludeQueueing = true };
        empty.Run(1);
        return Math.Min(empty.Run(Calls).Nanoseconds, empty.Run(Calls).Nanoseconds) / Calls;
    }
}
