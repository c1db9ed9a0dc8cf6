using System.Collections;

namespace PerfTest.Measuring;

/// <summary>Looks at what one call hands to <see cref="Perf.Consume{T}(T)"/>, to notice work that was only promised.</summary>
internal static class ConsumedValues
{
    public static bool Watching { get; set; }

    public static bool SawLazySequence { get; private set; }

    // Iterators, LINQ's among them, are their own enumerators.
    public static void Inspect<T>(T value) =>
        SawLazySequence |= !typeof(T).IsValueType && value is (IEnumerable and IEnumerator) or IQueryable;
}
