using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace PerfTest.Measuring;

/// <summary>
/// The measured code and the loop around it. Loops are compiled fully optimised at once and without a profile, so the
/// JIT can neither change them in mid-run nor inline the user's code and then remove it.
/// </summary>
internal abstract class Body
{
    /// <summary>Runs before every call, outside time and bytes.</summary>
    public Action? Setup { get; set; }

    /// <summary>Makes the calls and returns the timestamp at which the last one ended.</summary>
    public abstract long Call(long calls);

    /// <summary>A body that another thread can call at the same time.</summary>
    public virtual Body Fork() => this;

    /// <summary>Refuses what would return before its work is done, and so be measured as nearly nothing.</summary>
    public static TDelegate Synchronous<TDelegate>(TDelegate body)
        where TDelegate : Delegate
    {
        ArgumentNullException.ThrowIfNull(body);
        if (MethodBody.IsAwaitable(body.Method.ReturnType) || body.Method.IsDefined(typeof(AsyncStateMachineAttribute), inherit: false))
        {
            throw new PerfTestException("This body is asynchronous, so only its start would be measured. Use await Perf.MeasureAsync(...).");
        }

        return body;
    }
}

internal sealed class ActionBody(Action body) : Body
{
    public static ActionBody On<TInput>(StrongBox<TInput> input, Action<TInput> body)
    {
        Synchronous(body);
        return new ActionBody([MethodImpl(MethodImplOptions.AggressiveOptimization)] () => body(input.Value!));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override long Call(long calls)
    {
        var call = body;
        for (; calls > 0; calls--)
        {
            call();
        }

        return Stopwatch.GetTimestamp();
    }
}

internal sealed class FuncBody<T>(Func<T> body) : Body
{
    public T Result { get; private set; } = default!;

    public static FuncBody<T> On<TInput>(StrongBox<TInput> input, Func<TInput, T> body)
    {
        Synchronous(body);
        return new FuncBody<T>([MethodImpl(MethodImplOptions.AggressiveOptimization)] () => body(input.Value!));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override long Call(long calls)
    {
        var call = body;
        var result = Result;
        for (; calls > 0; calls--)
        {
            result = call();
        }

        var end = Stopwatch.GetTimestamp();
        Perf.Consume(Result = result);
        return end;
    }
}
