using System.Text.Json;
using CsCheck;
using PerfTest.Measuring;
using PerfTest.Workers;

namespace PerfTest.Tests.Workers;

public class ChannelTests
{
    private static readonly Gen<double> Number = Gen.Double[-1e15, 1e15];

    private static readonly Gen<Slice> Slices = Gen.Select(Gen.Long.Array[3], Number.Array[2], Gen.Int.Array[3], Gen.Dictionary(Gen.String, Gen.Long)[0, 3], Number.Array[0, 20], (longs, numbers, ints, counters, calls) => new Slice
    {
        Calls = longs[0],
        OwnBytes = longs[1],
        OtherThreadBytes = longs[2],
        Nanoseconds = numbers[0],
        WallNanoseconds = numbers[1],
        Gen0 = ints[0],
        Gen1 = ints[1],
        Gen2 = ints[2],
        Counters = counters,
        SingleCalls = calls,
    });

    private static readonly Gen<Message> Messages = Gen.Select(Gen.Int[0, 9], Gen.String.Array[12], Gen.Int.Array[3], Gen.Bool.Array[3], Number.Array[2], Slices, (kind, text, ints, flags, numbers, slice) => kind switch
    {
        0 => new Job(text[0], text[1], text[2], text[3], text[4])
        {
            Signature = text[5],
            Instead = text[6],
            Stage = flags[0] ? text[7] : null,
            Style = new Style(numbers[0], ints[0], flags[1], flags[2]),
            CallCountThreshold = ints[1],
            Slot = ints[2],
            Culture = text[8],
            UICulture = text[9],
            ConfigFile = text[11],
            Settings = new Dictionary<string, string> { [text[10]] = text[0] },
        },
        1 => new Started(),
        2 => new FirstCall(text[0], slice),
        3 => new Warmed([new Pilot(ints[0], ints[1], numbers[0], numbers[1], Warmth.NeverSettled)], flags[0], ints[2], flags[1], slice.Nanoseconds, slice.OwnBytes),
        4 => new RunSlice(ints[0], slice.Calls, slice.OwnBytes, flags[0], ints[1]),
        5 => new SliceDone(slice),
        6 => new Finish(),
        7 => new Done(text[1..], text[0], slice.Calls),
        8 => new Warming(),
        _ => (Message)new Stopped(StopReason.Missing, text[0], text[1], text[2]),
    });

    [Fact]
    public void Any_message_arrives_as_it_left() => Seeded.Sample(Messages, message => Assert.Equal(Text(message), Text(Read(Bytes(message)))), count: 500);

    [Fact]
    public void A_message_cut_short_or_damaged_is_read_or_refused_but_never_crashes() => Seeded.Sample(Gen.Select(Messages, Gen.Int[0, 10_000], Gen.Byte), input =>
    {
        var bytes = Bytes(input.Item1);
        Assert.ThrowsAny<IOException>(() => Read(bytes[..(input.Item2 % bytes.Length)]));

        bytes[input.Item2 % bytes.Length] = input.Item3;
        Assert.True(Record.Exception(() => Read(bytes)) is null or IOException);
    }, count: 300);

    private static string Text(Message message) => message.GetType().Name + JsonSerializer.Serialize(message, message.GetType());

    private static byte[] Bytes(Message message)
    {
        var stream = new MemoryStream();
        using var channel = new Channel(Stream.Null, stream);
        channel.Send(message);
        return stream.ToArray();
    }

    private static Message Read(byte[] bytes)
    {
        using var channel = new Channel(new MemoryStream(bytes), Stream.Null);
        return channel.Receive();
    }
}
