namespace Shop;

/// <summary>Each step waits for the one before, across calls too, so the cost of the call itself hides behind them.</summary>
public sealed class Mix
{
    private readonly int steps = Plant.Times(20);
    private long state = 88172645463325252;

    public long Run()
    {
        var value = state;
        for (var left = steps; left > 0; left--)
        {
            value ^= value >>> 7;
        }

        return state = value;
    }
}

public sealed class Checksum
{
    private readonly byte[] message = new byte[Plant.Times(1000)];

    public Checksum() => new Random(1).NextBytes(message);

    public long Run()
    {
        var hash = 2166136261;
        foreach (var value in message)
        {
            hash = (hash ^ value) * 16777619;
        }

        return hash;
    }
}

public sealed class Sort
{
    private readonly int sorts = Plant.Times(100);
    private readonly int[] shuffled = [.. Enumerable.Range(0, 64)];
    private readonly int[] scratch = new int[64];

    public Sort() => new Random(1).Shuffle(shuffled);

    public long Run()
    {
        long total = 0;
        for (var i = 0; i < sorts; i++)
        {
            shuffled.CopyTo(scratch, 0);
            Array.Sort(scratch);
            total += scratch[1];
        }

        return total;
    }
}

public sealed class Primes
{
    private readonly int searches = Plant.Times(100);
    private readonly int limit = 80_000;

    public long Run()
    {
        long found = 0;
        for (var i = 0; i < searches; i++)
        {
            found += CountBelow(limit);
        }

        return found;
    }

    public static int CountBelow(int limit)
    {
        var count = 1;
        for (var candidate = 3; candidate < limit; candidate += 2)
        {
            var divisor = 3;
            while (divisor * divisor <= candidate && candidate % divisor != 0)
            {
                divisor += 2;
            }

            count += divisor * divisor > candidate ? 1 : 0;
        }

        return count;
    }
}

/// <summary>One call in a hundred does as much work as all the others together.</summary>
public sealed class Flush
{
    private readonly int steps = Plant.Times(1000);
    private long state = 1;
    private int calls;

    public long Run() => state = Chain.Follow(state, ++calls % 100 == 0 ? 100 * steps : steps);
}

public sealed class Fork
{
    private readonly int steps = Plant.Times(40_000);
    private readonly long[] results = new long[16];

    public long Run()
    {
        Parallel.For(0, results.Length, part => results[part] = Chain.Follow(part, steps));
        return results[0];
    }
}

/// <summary>Work whose time is in proportion to its count, at about four cycles a step.</summary>
public static class Chain
{
    public static long Follow(long state, int steps)
    {
        for (var i = 0; i < steps; i++)
        {
            state = (state * 6364136223846793005) + 1;
        }

        return state;
    }
}
