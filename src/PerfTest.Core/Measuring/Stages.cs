using System.Runtime.CompilerServices;
using PerfTest.Workers;

namespace PerfTest.Measuring;

/// <summary>Sends the bodies that a test marks to the worker, or runs them once where there is none.</summary>
internal static class Stages
{
    public const string Unnamed = "";

    public static TBody WithSetup<TInput, TBody>(Func<TInput> setup, Func<StrongBox<TInput>, TBody> create)
        where TBody : Body
    {
        ArgumentNullException.ThrowIfNull(setup);
        var input = new StrongBox<TInput>();
        var body = create(input);
        body.Setup = () => input.Value = setup();
        return body;
    }

    public static TBody Run<TBody>(string name, TBody body)
        where TBody : Body
    {
        if (!Measured(name, body))
        {
            body.Setup?.Invoke();
            body.Call(1);
        }

        return body;
    }

    public static async Task RunAsync(string name, AsyncBody body)
    {
        if (!Measured(name, body))
        {
            body.Setup?.Invoke();
            await body.CallOnceAsync().ConfigureAwait(false);
        }
    }

    public static async Task<T> ResultAsync<T>(string name, AsyncBody<T> body)
    {
        await RunAsync(name, body).ConfigureAwait(false);
        return body.Result;
    }

    public static void Scale<TInput>(IEnumerable<int> sizes, Func<int, TInput> setup, Func<TInput, Body> create)
    {
        ArgumentNullException.ThrowIfNull(sizes);
        ArgumentNullException.ThrowIfNull(setup);
        int[] ascending = [.. sizes.Distinct().Order()];
        if (ascending is [] or [< 1, ..])
        {
            throw new PerfTestException("Perf.Scale needs sizes of 1 or more.");
        }

        if (Worker.Current is { Job.Style.AllSizes: true } worker)
        {
            worker.Stages.MeasureSizes(ascending, size => create(setup(size)));
            return;
        }

        foreach (var size in ascending)
        {
            Run(FormattableString.Invariant($"n={size}"), create(setup(size)));
        }
    }

    private static bool Measured(string name, Body body)
    {
        ArgumentNullException.ThrowIfNull(name);
        return Worker.Current?.Stages.Offer(name, body) ?? false;
    }
}
