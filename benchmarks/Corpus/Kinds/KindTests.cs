using Shop;

namespace Corpus;

// One class for each kind of test. Each is healthy, and has the fault that its kind exists for once a slowdown is planted.
public class Ordinary
{
    private readonly int steps = Plant.IsSet ? 26_000 : 20_000;

    [PerfFact]
    public void Usual() => Perf.Consume(Chain.Follow(1, steps));
}

public class MaxTime
{
    // Healthy on a processor of 2 GHz, and over the budget on one of 6 GHz once it is planted.
    private readonly int steps = Plant.IsSet ? 200_000 : 40_000;

    [PerfFact(MaxTime = "100us")]
    public void Usual() => Perf.Consume(Chain.Follow(1, steps));
}

public class MaxAllocated
{
    private readonly char[] digits = new char[16];
    private readonly int number = 123_456;

    [PerfFact(MaxAllocated = "0B")]
    public void Usual() => Perf.Consume(Plant.IsSet ? number.ToString().TryCopyTo(digits) : number.TryFormat(digits, out _));
}

public class RelativeTo
{
    private readonly int steps = Plant.IsSet ? 12_000 : 8_000;
    private readonly int otherSteps = 20_000;

    [PerfFact(RelativeTo = nameof(Other), MaxRatio = 0.5)]
    public void Usual() => Perf.Consume(Chain.Follow(1, steps));

    public void Other() => Perf.Consume(Chain.Follow(1, otherSteps));
}

public class MaxComplexity
{
    [PerfFact(MaxComplexity = Complexity.Linear)]
    public void Usual() => Perf.Scale([250, 1000, 4000], n => Enumerable.Range(0, n).Select(i => $"order {i}").ToArray(), CountDistinct);

    private static int CountDistinct(string[] names)
    {
        ICollection<string> seen = Plant.IsSet ? new List<string>() : new HashSet<string>();
        foreach (var name in names.Where(name => !seen.Contains(name)))
        {
            seen.Add(name);
        }

        return seen.Count;
    }
}

/// <summary>Linear, with scattered reads of 64 KB to 16 MB. It has no fault to plant.</summary>
public class OutgrowsCache
{
    [PerfFact(MaxComplexity = Complexity.Linear)]
    public void Usual() => Perf.Scale([1 << 13, 1 << 17, 1 << 21], n => Enumerable.Range(0, n).Select(i => (long)i).ToArray(), values =>
    {
        long total = 0;
        for (var i = 0; i < values.Length; i++)
        {
            total += values[(i * 1664525) & (values.Length - 1)];
        }

        return total;
    });
}

public class Percentile
{
    // One call in forty takes three times as long, which adds only 5% to the mean.
    private readonly int slowSteps = Plant.IsSet ? 30_000 : 10_000;
    private int calls;

    [PerfFact(Percentile = 99)]
    public void Usual() => Perf.Consume(Chain.Follow(1, ++calls % 40 == 0 ? slowSteps : 10_000));
}

public class Threads
{
    private readonly object shared = new();

    [PerfFact(Threads = 2)]
    public void Usual()
    {
        if (Plant.IsSet)
        {
            lock (shared)
            {
                Perf.Consume(Chain.Follow(1, 5000));
            }
        }
        else
        {
            Perf.Consume(Chain.Follow(1, 5000));
        }
    }
}

public class ColdStart
{
    private readonly Lazy<int> table;

    public ColdStart()
    {
        // This loads the library before the call. One of the edits gives it an initialiser, which a first call would pay for.
        var limit = Plant.IsSet ? 300_000 : 200_000;
        table = new(() => Shop.Primes.CountBelow(limit));
    }

    [PerfFact(ColdStart = true)]
    public void Usual() => Perf.Consume(table.Value);
}

public class Stages
{
    // The short stage takes 30% longer, which adds only 3% to the whole.
    private readonly int loadSteps = 90_000, checkSteps = Plant.IsSet ? 13_000 : 10_000;

    [PerfFact]
    public void Usual()
    {
        var loaded = Perf.Measure("load", () => Chain.Follow(1, loadSteps));
        Perf.Measure("check", () => Chain.Follow(loaded, checkSteps));
    }
}

public class Counters
{
    private readonly int queries = Plant.IsSet ? 4 : 3;

    [PerfFact(MaxRegression = "off")]
    public void Usual()
    {
        for (var i = 0; i < queries; i++)
        {
            Perf.Count("queries");
            Perf.Consume(Chain.Follow(i, 1000));
        }
    }
}
