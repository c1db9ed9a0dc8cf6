using System.Runtime.CompilerServices;

namespace PerfTest.Measuring;

// Tasks are wrapped in ValueTask, which allocates nothing, so that two loops serve all four awaitable types.
internal sealed class TaskBody(Func<Task> body) : ValueTaskBody([MethodImpl(MethodImplOptions.AggressiveOptimization)] () => new ValueTask(body()));

internal sealed class TaskBody<T>(Func<Task<T>> body) : ValueTaskBody<T>([MethodImpl(MethodImplOptions.AggressiveOptimization)] () => new ValueTask<T>(body()));

#pragma warning disable CA2012 // These are the awaiters: each ValueTask is consumed exactly once.
internal class ValueTaskBody(Func<ValueTask> body) : AsyncBody
{
    private ConfiguredValueTaskAwaitable.ConfiguredValueTaskAwaiter pending;

    public override Task CallOnceAsync() => body().AsTask();

    public override Body Fork() => new ValueTaskBody(body);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override bool TryCall()
    {
        var awaiter = body().ConfigureAwait(false).GetAwaiter();
        if (awaiter.IsCompleted)
        {
            awaiter.GetResult();
            return true;
        }

        pending = awaiter;
        awaiter.UnsafeOnCompleted(Resume);
        return false;
    }

    protected override void EndCall() => pending.GetResult();
}

internal class ValueTaskBody<T>(Func<ValueTask<T>> body) : AsyncBody<T>
{
    private ConfiguredValueTaskAwaitable<T>.ConfiguredValueTaskAwaiter pending;

    public override async Task CallOnceAsync() => Result = await body().ConfigureAwait(false);

    public override Body Fork() => new ValueTaskBody<T>(body);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override bool TryCall()
    {
        var awaiter = body().ConfigureAwait(false).GetAwaiter();
        if (awaiter.IsCompleted)
        {
            Result = awaiter.GetResult();
            return true;
        }

        pending = awaiter;
        awaiter.UnsafeOnCompleted(Resume);
        return false;
    }

    protected override void EndCall() => Result = pending.GetResult();
}
