using System.Runtime.CompilerServices;
using PerfTest.Measuring;
using PerfTest.Workers;

namespace PerfTest;

/// <summary>What the body of a perf test can say. Outside a measurement, every body given here runs once.</summary>
public static partial class Perf
{
    /// <summary>
    /// 0 in the test host, and 1 or 2 in the worker processes that live at the same time. A fixture that owns something
    /// exclusive uses it to pick its own port, file or database, or to leave the start-up to the host.
    /// </summary>
    public static int WorkerSlot => Worker.Current?.Job.Slot ?? 0;

    /// <summary>Keeps the compiler from removing the work that made <paramref name="value"/>. Allocates nothing.</summary>
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    public static void Consume<T>(T value)
    {
        if (ConsumedValues.Watching)
        {
            ConsumedValues.Inspect(value);
        }
    }

    /// <inheritdoc cref="Consume{T}(T)"/>
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    public static void Consume<T>(ReadOnlySpan<T> value) => _ = value;

    /// <inheritdoc cref="Consume{T}(T)"/>
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    public static void Consume<T>(Span<T> value) => _ = value;

    /// <summary>
    /// Adds to an exact counter, such as database queries. Call it from the measured code, on any thread. The test fails
    /// when the count per call is higher than in the baseline.
    /// </summary>
    public static void Count(string name, long amount = 1) => Counters.Add(name, amount);

    /// <summary>Measures <paramref name="body"/> on one input of each size, to judge how its time grows.</summary>
    /// <param name="sizes">For <c>MaxComplexity</c>, at least three, and the largest at least 16 times the smallest.</param>
    /// <param name="setup">Makes the input, once for each size.</param>
    /// <param name="body">The measured code. It must leave the input as it found it.</param>
    public static void Scale<TInput>(IEnumerable<int> sizes, Func<int, TInput> setup, Action<TInput> body) =>
        Stages.Scale(sizes, setup, input => ActionBody.On(new StrongBox<TInput>(input), body));

    /// <inheritdoc cref="Scale{TInput}"/>
    public static void Scale<TInput, T>(IEnumerable<int> sizes, Func<int, TInput> setup, Func<TInput, T> body) =>
        Stages.Scale(sizes, setup, input => FuncBody<T>.On(new StrongBox<TInput>(input), body));
}
