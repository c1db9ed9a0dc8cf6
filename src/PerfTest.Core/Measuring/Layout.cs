using System.Runtime.CompilerServices;

namespace PerfTest.Measuring;

/// <summary>
/// Shifts where the test's code and data land. Left alone, one build can get the same lucky or unlucky alignment in every
/// launch, and an unrelated edit would then look like a steady change.
/// </summary>
internal static class Layout
{
    private const int PageBytes = 4096;
    private const int MostPaddingMethods = 8;

    private static readonly List<byte[]> Padding = [];

    public static void Shuffle()
    {
        Padding.Add(new byte[Random.Shared.Next(PageBytes)]);
        Padding.Add(new byte[100_000 + Random.Shared.Next(PageBytes)]);
        CompilePadding<int>(Random.Shared.Next(MostPaddingMethods));
    }

    // Each level is a new instantiation over a value type, which the JIT compiles into the same code heap as the test.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void CompilePadding<T>(int methods)
    {
        if (methods > 0)
        {
            CompilePadding<ValueTuple<T>>(methods - 1);
        }
    }
}
