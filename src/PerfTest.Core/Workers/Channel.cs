using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using PerfTest.Measuring;

namespace PerfTest.Workers;

/// <summary>
/// Messages as bytes. Written by hand because loading a serializer would cost a worker more than its whole warm-up. Both
/// ends are always the same PerfTest on the same machine, so there is no version and no byte order.
/// </summary>
internal sealed class Channel(Stream input, Stream output) : IDisposable
{
    private readonly BufferedStream reader = new(input);
    private readonly MemoryStream writer = new();

    private enum Kind : byte { Job, Started, FirstCall, Warming, Warmed, RunSlice, SliceDone, Finish, Done, Stopped }

    public void Send(Message message)
    {
        lock (writer)
        {
            writer.SetLength(0);
            Write(message);
            output.Write(writer.GetBuffer(), 0, (int)writer.Length);
        }
    }

    /// <exception cref="IOException">The other end is gone.</exception>
    public Message Receive() => Get<Kind>() switch
    {
        Kind.Job => new Job(GetText(), GetText(), GetText(), GetText(), GetText())
        {
            Signature = GetText(),
            Instead = GetText(),
            Stage = Get<bool>() ? GetText() : null,
            Style = new Style(Get<double>(), Get<int>(), Get<bool>(), Get<bool>()),
            CallCountThreshold = Get<int>(),
            Slot = Get<int>(),
            Culture = GetText(),
            UICulture = GetText(),
            ConfigFile = GetText(),
            Settings = GetMap(GetText),
        },
        Kind.Started => new Started(),
        Kind.FirstCall => new FirstCall(GetText(), GetSlice()),
        Kind.Warming => new Warming(),
        Kind.Warmed => new Warmed(GetList(() => new Pilot(Get<int>(), Get<long>(), Get<double>(), Get<double>(), Get<Warmth>())), Get<bool>(), Get<int>(), Get<bool>(), Get<double>(), Get<long>()),
        Kind.RunSlice => new RunSlice(Get<int>(), Get<long>(), Get<long>(), Get<bool>(), Get<int>()),
        Kind.SliceDone => new SliceDone(GetSlice()),
        Kind.Finish => new Finish(),
        Kind.Done => new Done(GetList(GetText), GetText(), Get<long>()),
        Kind.Stopped => new Stopped(Get<StopReason>(), GetText(), GetText(), GetText()),
        _ => throw new IOException("The channel to the worker holds something that is no message."),
    };

    public void Dispose()
    {
        reader.Dispose();
        output.Dispose();
        writer.Dispose();
    }

    private void Write(Message message)
    {
        _ = message switch
        {
            SliceDone m => Put(Kind.SliceDone).Put(m.Slice),
            RunSlice m => Put(Kind.RunSlice).Put(m.Body).Put(m.Calls).Put(m.LeadIn).Put(m.SingleThreaded).Put(m.Cpu),
            Job m => (m.Stage is null ? PutHead(m).Put(false) : PutHead(m).Put(true).Put(m.Stage))
                .Put(m.Style.Percentile).Put(m.Style.Threads).Put(m.Style.ColdStart).Put(m.Style.AllSizes)
                .Put(m.CallCountThreshold).Put(m.Slot).Put(m.Culture).Put(m.UICulture).Put(m.ConfigFile)
                .Put(m.Settings, setting => Put(setting.Key).Put(setting.Value)),
            Started => Put(Kind.Started),
            FirstCall m => Put(Kind.FirstCall).Put(m.Stage).Put(m.Slice),
            Warming => Put(Kind.Warming),
            Warmed m => Put(Kind.Warmed)
                .Put(m.Pilots, pilot => Put(pilot.Size).Put(pilot.InputBytes).Put(pilot.NanosecondsPerCall).Put(pilot.FloorNanoseconds).Put(pilot.Warmth))
                .Put(m.UsesOtherThreads).Put(m.Cpu).Put(m.SawLazySequence).Put(m.EmptyNanoseconds).Put(m.LiveBytes),
            Finish => Put(Kind.Finish),
            Done m => Put(Kind.Done).Put(m.Stages, Put).Put(m.Output).Put(m.HeapGrowth),
            Stopped m => Put(Kind.Stopped).Put(m.Reason).Put(m.Text).Put(m.StackTrace).Put(m.Output),
            _ => throw new ArgumentException($"{message} has no wire format.", nameof(message)),
        };

        Channel PutHead(Job job) => Put(Kind.Job).Put(job.Adapter).Put(job.Assembly).Put(job.Class).Put(job.Method).Put(job.Row).Put(job.Signature).Put(job.Instead);
    }

    private Channel Put(Slice slice) => Put(slice.Calls).Put(slice.Nanoseconds).Put(slice.WallNanoseconds)
        .Put(slice.OwnBytes).Put(slice.OtherThreadBytes).Put(slice.Gen0).Put(slice.Gen1).Put(slice.Gen2)
        .Put(slice.Counters, counter => Put(counter.Key).Put(counter.Value))
        .PutBlock<double>(slice.SingleCalls);

    private Slice GetSlice() => new()
    {
        Calls = Get<long>(),
        Nanoseconds = Get<double>(),
        WallNanoseconds = Get<double>(),
        OwnBytes = Get<long>(),
        OtherThreadBytes = Get<long>(),
        Gen0 = Get<int>(),
        Gen1 = Get<int>(),
        Gen2 = Get<int>(),
        Counters = GetMap(Get<long>),
        SingleCalls = GetBlock<double>(),
    };

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private Channel Put<T>(T value)
        where T : unmanaged
    {
        writer.Write(MemoryMarshal.AsBytes(new ReadOnlySpan<T>(in value)));
        return this;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private T Get<T>()
        where T : unmanaged
    {
        T value = default;
        reader.ReadExactly(MemoryMarshal.AsBytes(new Span<T>(ref value)));
        return value;
    }

    // As UTF-16, so that a row name with a lone surrogate arrives as it left.
    private Channel Put(string text) => PutBlock(text.AsSpan());

    private string GetText() => new(GetBlock<char>());

    private Channel PutBlock<T>(ReadOnlySpan<T> values)
        where T : unmanaged
    {
        Put(values.Length);
        writer.Write(MemoryMarshal.AsBytes(values));
        return this;
    }

    private T[] GetBlock<T>()
        where T : unmanaged
    {
        var values = new T[GetCount()];
        reader.ReadExactly(MemoryMarshal.AsBytes(values.AsSpan()));
        return values;
    }

    private Channel Put<T>(IReadOnlyCollection<T> items, Func<T, Channel> put)
    {
        Put(items.Count);
        foreach (var item in items)
        {
            put(item);
        }

        return this;
    }

    private T[] GetList<T>(Func<T> get)
    {
        var items = new T[GetCount()];
        for (var i = 0; i < items.Length; i++)
        {
            items[i] = get();
        }

        return items;
    }

    private Dictionary<string, T> GetMap<T>(Func<T> get)
    {
        var map = new Dictionary<string, T>();
        for (var count = GetCount(); count > 0; count--)
        {
            map[GetText()] = get();
        }

        return map;
    }

    private int GetCount()
    {
        const int MostItems = 1 << 24;
        return Get<int>() is >= 0 and <= MostItems and var count ? count : throw new IOException("The channel to the worker holds an impossible length.");
    }
}
