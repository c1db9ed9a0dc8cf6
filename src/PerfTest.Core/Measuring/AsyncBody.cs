using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace PerfTest.Measuring;

/// <summary>
/// Awaits call after call as <c>await</c> in a loop would, but by hand: a state machine or a blocking wait on the task
/// would allocate, and those bytes would be charged to the body.
/// </summary>
[SuppressMessage("Design", "CA1001", Justification = "The event never creates a wait handle, so it holds nothing to dispose.")]
internal abstract class AsyncBody : Body
{
    private readonly ManualResetEventSlim done = new(initialState: false, spinCount: 0);
    private ExecutionContext? context;
    private ExceptionDispatchInfo? failure;
    private long remaining;
    private long end;

    protected AsyncBody() => Resume = () =>
    {
        if (context is not null)
        {
            ExecutionContext.Restore(context);
        }

        Continue(resumed: true);
    };

    protected Action Resume { get; }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public sealed override long Call(long calls)
    {
        remaining = calls;
        context = ExecutionContext.Capture();
        done.Reset();
        Continue(resumed: false);
        done.Wait();
        failure?.Throw();
        return end;
    }

    /// <summary>One call, awaited without blocking, for a test that runs as an ordinary one.</summary>
    public abstract Task CallOnceAsync();

    public abstract override Body Fork();

    /// <summary>Makes a whole call and returns true, or starts one that will run <see cref="Resume"/>.</summary>
    protected abstract bool TryCall();

    /// <summary>Takes the result or the exception of the call that was pending.</summary>
    protected abstract void EndCall();

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void Continue(bool resumed)
    {
        try
        {
            if (resumed)
            {
                EndCall();
            }

            while (remaining-- > 0)
            {
                if (!TryCall())
                {
                    return;
                }
            }
        }
        catch (Exception exception)
        {
            failure = ExceptionDispatchInfo.Capture(exception);
        }

        end = Stopwatch.GetTimestamp();
        done.Set();
    }
}

internal abstract class AsyncBody<T> : AsyncBody
{
    public T Result { get; protected set; } = default!;
}
