using System.Diagnostics;
using PerfTest.Workers;

namespace PerfTest.Tests.Workers;

public class ShallowStackTests
{
    private const int Depth = 50;

    [Fact]
    public async Task The_body_runs_without_the_frameworks_frames_but_on_its_thread_and_in_its_context()
    {
        var local = new AsyncLocal<string>();
        var (frames, thread) = (new StackTrace().FrameCount, Environment.CurrentManagedThreadId);
        (int Frames, int Thread, string? Local) seen = default;

        await ShallowStack.Start(() => Framework(Depth, () =>
        {
            local.Value = "set up";
            return ShallowStack.Defer(() => seen = (new StackTrace().FrameCount, Environment.CurrentManagedThreadId, local.Value));
        }));

        Assert.Equal((thread, "set up"), (seen.Thread, seen.Local));
        Assert.InRange(seen.Frames - frames, 1, Depth / 2);
    }

    [Fact]
    public Task What_the_body_throws_reaches_the_framework() =>
        Assert.ThrowsAsync<FormatException>(() => ShallowStack.Start(() => Framework(Depth, () => ShallowStack.Defer(() => throw new FormatException()))));

    [Fact]
    public async Task After_an_asynchronous_set_up_the_body_runs_at_once()
    {
        var (setUp, calls) = (new TaskCompletionSource(), 0);
        var run = ShallowStack.Start(async () =>
        {
            await setUp.Task;
            Assert.True(ShallowStack.Defer(() => calls++).IsCompleted);
        });

        setUp.SetResult();
        await run;

        Assert.Equal(1, calls);
    }

    private static async Task Framework(int depth, Func<Task> test) => await (depth == 0 ? test() : Framework(depth - 1, test));
}
