using System.Runtime.CompilerServices;
using PerfTest.Measuring;
using PerfTest.Platforms;
using PerfTest.Sampling;
using MethodBody = PerfTest.Measuring.MethodBody;

namespace PerfTest.Tests.Measuring;

public class MeterTests
{
    private long calls;

    [Theory]
    [InlineData(nameof(Void))]
    [InlineData(nameof(Value))]
    [InlineData(nameof(Struct))]
    [InlineData(nameof(Span))]
    [InlineData(nameof(Task))]
    [InlineData(nameof(TaskOfT))]
    [InlineData(nameof(ValueTask))]
    [InlineData(nameof(ValueTaskOfT))]
    [InlineData(nameof(Arguments), 7, "text", DayOfWeek.Friday, null)]
    public void Every_shape_of_method_is_called_exactly_and_allocates_nothing(string name, params object?[] arguments)
    {
        var meter = new Meter(MethodBody.Create(this, Method(name), arguments), Platform.Current) { ExcludeQueueing = true };
        meter.Run(1);

        Assert.Equal((0, 1235), (meter.Run(1234).OwnBytes, calls));
    }

    [Fact]
    public void A_row_of_the_wrong_type_is_refused_before_any_call() =>
        Assert.Contains("String for 'number'", Assert.Throws<PerfTestException>(() => MethodBody.Create(this, Method(nameof(Arguments)), ["7", "", DayOfWeek.Friday, null])).Message);

    [Fact]
    public void Setup_alternates_with_the_body_and_is_charged_nothing()
    {
        var pending = 0;
        var body = Stages.WithSetup(() => new byte[1000 * ++pending], input => new ActionBody(() => Perf.Consume(new byte[pending--])));
        var meter = Meter.For(body, new Style(), Platform.Current);
        meter.Run(1);

        Assert.Equal(100 * 32, meter.Run(100).OwnBytes);
    }

    [Fact]
    public void Calls_that_really_yield_are_awaited_one_after_another_and_their_exception_comes_out()
    {
        var running = 0;
        var body = new TaskBody(async () =>
        {
            Assert.Equal(1, ++running);
            await System.Threading.Tasks.Task.Run(() => running--).ConfigureAwait(false);
            _ = ++calls < 50 ? 0 : throw new InvalidDataException();
        });

        Assert.Throws<InvalidDataException>(() => body.Call(100));
        Assert.Equal(50, calls);
    }

    [Fact]
    public void A_sleep_counts_as_time()
    {
        var meter = new Meter(new ActionBody(() => Thread.Sleep(20)), Platform.Current) { ExcludeQueueing = true };

        Assert.InRange(meter.Run(2).Nanoseconds, 20e6, double.MaxValue);
    }

    [Fact]
    public void Each_thread_makes_its_calls()
    {
        var threads = new System.Collections.Concurrent.ConcurrentDictionary<int, int>();
        var slice = Meter.For(new ActionBody(() => threads.AddOrUpdate(Environment.CurrentManagedThreadId, 1, (_, count) => count + 1)), new Style(Threads: 3), Platform.Current).Run(10);

        Assert.Equal(30, slice.Calls);
        Assert.Equal([10, 10, 10], threads.Values);
    }

    [Fact]
    public void An_asynchronous_body_is_refused_where_it_would_not_be_awaited()
    {
        Assert.Contains("MeasureAsync", Assert.Throws<PerfTestException>(() => { _ = Perf.Measure(() => System.Threading.Tasks.Task.Delay(1)); }).Message);
        Assert.Throws<PerfTestException>(() => Perf.Measure((Action)(async () => await System.Threading.Tasks.Task.Yield())));
        Assert.Throws<PerfTestException>(() => Perf.Measure(() => 1, (Action<int>)(async _ => await System.Threading.Tasks.Task.Yield())));
    }

    [Fact]
    public async Task Outside_a_worker_every_form_runs_once_and_hands_back_its_result()
    {
        Assert.Equal(1, Perf.Measure(() => ++calls));
        Assert.Equal(4, Perf.Measure("named", () => ++calls, input => 2 * input));
        Assert.Equal(3, await Perf.MeasureAsync(async () => await ValueTaskOfT()));
        Assert.Equal(4, await Perf.MeasureAsync(ValueTaskOfT));
        await Perf.MeasureAsync(async () => await Task());
        await Perf.MeasureAsync("named", () => 0, _ => ValueTask());
        Perf.Scale([100, 10], n => n, n => calls += n);

        Assert.Equal(116, calls);
    }

    [Fact]
    public void A_launch_counts_rare_slow_calls_and_recurring_bytes_but_not_the_runtimes_own()
    {
        Slice[] slices = [.. Enumerable.Range(0, 16).Select(i => new Slice { Calls = 1, Nanoseconds = i == 3 ? 1700 : 100, OwnBytes = i == 0 ? 4000 : 0, OtherThreadBytes = i < 2 ? 9000 : 0 })];

        Assert.Equal((200, 0), (Launch.From(slices, new Style()).Nanoseconds, Launch.From(slices, new Style()).Bytes));
        Assert.Equal(24, Launch.From([.. slices.Select(slice => slice with { OtherThreadBytes = 24 })], new Style()).Bytes);
    }

    private static System.Reflection.MethodInfo Method(string name) => typeof(MeterTests).GetMethod(name, System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance)!;

    private void Void() => Perf.Consume(++calls);

    private long Value() => ++calls;

    private (long, decimal, string) Struct() => (++calls, 1, "");

    private ReadOnlySpan<char> Span() => ++calls > 0 ? "text" : "";

    private Task Task() => ++calls > 0 ? System.Threading.Tasks.Task.CompletedTask : throw new InvalidOperationException();

    private Task<bool> TaskOfT() => System.Threading.Tasks.Task.FromResult(++calls > 0);

    private ValueTask ValueTask() => new(Task());

    private ValueTask<long> ValueTaskOfT() => new(++calls);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private string Arguments(long number, string text, DayOfWeek day, int? nothing)
    {
        calls += number == 7 && day == DayOfWeek.Friday && nothing is null ? 1 : 0;
        return text;
    }
}
