using System.Runtime.CompilerServices;

namespace PerfTest.Measuring;

/// <summary>The running totals of <see cref="Perf.Count"/>. Adding takes no lock and allocates only for a new name.</summary>
internal static class Counters
{
    /// <summary>Far above real use; more means that names are made from data.</summary>
    private const int MaxNames = 100;

    private static readonly Lock Gate = new();
    private static volatile Counter[] all = [];

    public static bool Enabled { get; set; }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void Add(string name, long amount)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        if (Enabled)
        {
            Interlocked.Add(ref (Find(name) ?? Create(name)).Total, amount);
        }
    }

    /// <summary>The totals since the last time, which start again from zero.</summary>
    public static Dictionary<string, long> Take()
    {
        var totals = new Dictionary<string, long>();
        foreach (var counter in all)
        {
            totals[counter.Name] = Interlocked.Exchange(ref counter.Total, 0);
        }

        return totals;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static Counter? Find(string name)
    {
        foreach (var counter in all)
        {
            if (counter.Name == name)
            {
                return counter;
            }
        }

        return null;
    }

    private static Counter Create(string name)
    {
        lock (Gate)
        {
            if (Find(name) is null)
            {
                all = all.Length < MaxNames
                    ? [.. all, new Counter(name)]
                    : throw new PerfTestException($"Perf.Count was given more than {MaxNames} names. Use a few fixed names.");
            }

            return Find(name)!;
        }
    }

    private sealed class Counter(string name)
    {
        public readonly string Name = name;
        public long Total;
    }
}
