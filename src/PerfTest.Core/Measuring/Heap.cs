using System.Runtime.CompilerServices;

namespace PerfTest.Measuring;

/// <summary>Brings the heap to the state that it has in a long-running program.</summary>
internal static class Heap
{
    /// <summary>Collects, so that the set-up's garbage is not charged to the body, and returns what is left.</summary>
    public static long LiveBytes()
    {
        GC.Collect();
        return GC.GetTotalMemory(forceFullCollection: false);
    }

    /// <summary>
    /// Allocates until the first collection. Before it, every allocation lands on a page that the system has yet to map,
    /// which can double the time of an allocating body, and only for the first tens of megabytes. Then goes on for a
    /// random part of the way to the next, so that a short launch meets a collection as often as a long run would.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void TouchNursery()
    {
        const int BlockBytes = 4000, MostBytes = 256 << 20;
        var collections = GC.CollectionCount(0);
        var bytes = 0;
        for (; bytes < MostBytes && GC.CollectionCount(0) == collections; bytes += BlockBytes)
        {
            Perf.Consume(new byte[BlockBytes]);
        }

        for (bytes = Random.Shared.Next(bytes); bytes > 0; bytes -= BlockBytes)
        {
            Perf.Consume(new byte[BlockBytes]);
        }
    }
}
