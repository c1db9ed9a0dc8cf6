namespace Shop;

// Each of these carries on where the last call stopped, so that extra steps are as likely to miss the cache as the others.
public sealed class Scan
{
    private const int Blocks = 100, BlockLength = (12 << 20) / sizeof(long) / Blocks;

    private readonly int blocks = Plant.Times(Blocks);
    private readonly long[] values = new long[Blocks * BlockLength];
    private int next;

    public Scan() => Array.Fill(values, 3);

    public long Run()
    {
        long total = 0;
        for (var i = 0; i < blocks; i++, next = (next + 1) % Blocks)
        {
            var block = values.AsSpan(next * BlockLength, BlockLength);
            for (var line = 0; line < block.Length; line += 8)
            {
                total += block[line];
            }
        }

        return total;
    }
}

public sealed class Lookup
{
    private const int Count = 1 << 15;

    private readonly int lookups = Plant.Times(2000);
    private readonly int[] keys = new int[Count];
    private readonly Dictionary<int, long> prices = [];
    private int next;

    public Lookup()
    {
        var random = new Random(1);
        for (var i = 0; i < Count; i++)
        {
            prices[keys[i] = random.Next()] = i;
        }

        random.Shuffle(keys);
    }

    public long Run()
    {
        long total = 0;
        for (var i = 0; i < lookups; i++)
        {
            total += prices[keys[next++ & (Count - 1)]];
        }

        return total;
    }
}

public sealed class Chase
{
    private const int Count = (64 << 20) / sizeof(int);

    private readonly int hops = Plant.Times(1000);
    private readonly int[] links = new int[Count];
    private int at;

    public Chase()
    {
        // A generator of full period: one cycle through every element, in an order that no prefetcher follows.
        for (var i = 0; i < Count; i++)
        {
            links[i] = ((i * 1664525) + 1013904223) & (Count - 1);
        }
    }

    public long Run()
    {
        var position = at;
        for (var i = 0; i < hops; i++)
        {
            position = links[position];
        }

        return at = position;
    }
}
