using PerfTest.Measuring;

namespace PerfTest;

public static partial class Perf
{
    /// <summary>Measures only <paramref name="body"/>. The code around it runs once per launch.</summary>
    public static void Measure(Action body) => Measure(Stages.Unnamed, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static void Measure(string name, Action body) =>
        Stages.Run(name, new ActionBody(Body.Synchronous(body)));

    /// <summary>Measures only <paramref name="body"/>, and hands back the result of its last call.</summary>
    public static T Measure<T>(Func<T> body) => Measure(Stages.Unnamed, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static T Measure<T>(string name, Func<T> body) =>
        Stages.Run(name, new FuncBody<T>(Body.Synchronous(body))).Result;

    /// <summary>Measures <paramref name="body"/> with a fresh input for every call. <paramref name="setup"/> counts toward neither time nor bytes.</summary>
    public static void Measure<TInput>(Func<TInput> setup, Action<TInput> body) => Measure(Stages.Unnamed, setup, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static void Measure<TInput>(string name, Func<TInput> setup, Action<TInput> body) =>
        Stages.Run(name, Stages.WithSetup(setup, input => ActionBody.On(input, body)));

    /// <summary>Measures <paramref name="body"/> with a fresh input for every call, and hands back the result of its last call.</summary>
    public static T Measure<TInput, T>(Func<TInput> setup, Func<TInput, T> body) => Measure(Stages.Unnamed, setup, body);

    /// <summary>The same, as a named stage with its own verdict.</summary>
    public static T Measure<TInput, T>(string name, Func<TInput> setup, Func<TInput, T> body) =>
        Stages.Run(name, Stages.WithSetup(setup, input => FuncBody<T>.On(input, body))).Result;
}
