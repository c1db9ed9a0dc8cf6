using PerfTest.Measuring;

namespace PerfTest;

// An async lambda fits the Task and the ValueTask overloads alike. The unused optional parameter makes the compiler
// prefer Task in every version of C#, instead of reporting an ambiguity.
#pragma warning disable RS0026, RS0027, IDE0060
public static partial class Perf
{
    /// <summary>Measures only <paramref name="body"/>, until its task completes.</summary>
    public static Task MeasureAsync(Func<Task> body) => MeasureAsync(Stages.Unnamed, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task MeasureAsync(string name, Func<Task> body) =>
        Stages.RunAsync(name, new TaskBody(body));

    /// <summary>Measures <paramref name="body"/> with a fresh input for every call.</summary>
    public static Task MeasureAsync<TInput>(Func<TInput> setup, Func<TInput, Task> body) => MeasureAsync(Stages.Unnamed, setup, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task MeasureAsync<TInput>(string name, Func<TInput> setup, Func<TInput, Task> body) =>
        Stages.RunAsync(name, Stages.WithSetup(setup, input => new TaskBody(() => body(input.Value!))));

    /// <summary>Measures only <paramref name="body"/>, until its task completes, and hands back the result of its last call.</summary>
    public static Task<T> MeasureAsync<T>(Func<Task<T>> body) => MeasureAsync(Stages.Unnamed, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task<T> MeasureAsync<T>(string name, Func<Task<T>> body) =>
        Stages.ResultAsync(name, new TaskBody<T>(body));

    /// <summary>Measures <paramref name="body"/> with a fresh input for every call, and hands back the result of its last call.</summary>
    public static Task<T> MeasureAsync<TInput, T>(Func<TInput> setup, Func<TInput, Task<T>> body) => MeasureAsync(Stages.Unnamed, setup, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task<T> MeasureAsync<TInput, T>(string name, Func<TInput> setup, Func<TInput, Task<T>> body) =>
        Stages.ResultAsync(name, Stages.WithSetup(setup, input => new TaskBody<T>(() => body(input.Value!))));

    /// <summary>Measures only <paramref name="body"/>, until its task completes.</summary>
    public static Task MeasureAsync(Func<ValueTask> body, ValueTuple _ = default) => MeasureAsync(Stages.Unnamed, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task MeasureAsync(string name, Func<ValueTask> body, ValueTuple _ = default) =>
        Stages.RunAsync(name, new ValueTaskBody(body));

    /// <summary>Measures <paramref name="body"/> with a fresh input for every call.</summary>
    public static Task MeasureAsync<TInput>(Func<TInput> setup, Func<TInput, ValueTask> body, ValueTuple _ = default) => MeasureAsync(Stages.Unnamed, setup, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task MeasureAsync<TInput>(string name, Func<TInput> setup, Func<TInput, ValueTask> body, ValueTuple _ = default) =>
        Stages.RunAsync(name, Stages.WithSetup(setup, input => new ValueTaskBody(() => body(input.Value!))));

    /// <summary>Measures only <paramref name="body"/>, until its task completes, and hands back the result of its last call.</summary>
    public static Task<T> MeasureAsync<T>(Func<ValueTask<T>> body, ValueTuple _ = default) => MeasureAsync(Stages.Unnamed, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task<T> MeasureAsync<T>(string name, Func<ValueTask<T>> body, ValueTuple _ = default) =>
        Stages.ResultAsync(name, new ValueTaskBody<T>(body));

    /// <summary>Measures <paramref name="body"/> with a fresh input for every call, and hands back the result of its last call.</summary>
    public static Task<T> MeasureAsync<TInput, T>(Func<TInput> setup, Func<TInput, ValueTask<T>> body, ValueTuple _ = default) => MeasureAsync(Stages.Unnamed, setup, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static Task<T> MeasureAsync<TInput, T>(string name, Func<TInput> setup, Func<TInput, ValueTask<T>> body, ValueTuple _ = default) =>
        Stages.ResultAsync(name, Stages.WithSetup(setup, input => new ValueTaskBody<T>(() => body(input.Value!))));
}
