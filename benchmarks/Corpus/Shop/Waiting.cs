using System.Threading.Channels;

namespace Shop;

public sealed class Hop
{
    private readonly int hops = Plant.Times(20);

    public async Task<long> Run()
    {
        long state = 1;
        for (var i = 0; i < hops; i++)
        {
            var before = state;
            state = await Task.Run(() => Chain.Follow(before, 2000)).ConfigureAwait(false);
        }

        return state;
    }
}

public sealed class Relay
{
    private readonly int messages = Plant.Times(100);
    private readonly Channel<int> channel = Channel.CreateBounded<int>(4);

    public async Task<long> Run()
    {
        long total = 0;
        for (var i = 0; i < messages; i++)
        {
            await channel.Writer.WriteAsync(i).ConfigureAwait(false);
            total += await channel.Reader.ReadAsync().ConfigureAwait(false);
        }

        return total;
    }
}

/// <summary>Opens, reads and closes a file of its own build.</summary>
public sealed class Files : Repeated
{
    private readonly string path = Path.Combine(Path.GetDirectoryName(typeof(Files).Assembly.Location)!, "Markdig.dll");
    private readonly byte[] buffer = new byte[16 << 10];

    protected override long Unit()
    {
        using var file = File.OpenHandle(path);
        return RandomAccess.Read(file, buffer, 0);
    }
}
