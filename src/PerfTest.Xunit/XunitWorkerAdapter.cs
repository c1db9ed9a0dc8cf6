using PerfTest.Workers;
using Xunit;
using Xunit.Abstractions;
using Xunit.Sdk;

namespace PerfTest.XunitV2;

/// <summary>
/// Unless it is a <see cref="PlainFact"/>, hands the project's own test framework, custom or not, one test case built by hand.
/// That keeps every fixture real and skips discovery, whose cost grows with the size of the project.
/// </summary>
internal sealed class XunitWorkerAdapter : IWorkerAdapter
{
    public void Run(Worker worker)
    {
        // A cold start depends on what is loaded already, which must not change when a class gains a fixture.
        var isCustom = worker.Class.Assembly.IsDefined(typeof(ITestFrameworkAttribute), inherit: false);
        if (worker.Job.Style.ColdStart || isCustom || !PlainFact.Is(worker.Class, worker.Method))
        {
            RunInFramework(worker, isCustom);
        }
        else if (PlainFact.Run(worker) is { } error)
        {
            Fail(worker, ExceptionUtility.ConvertExceptionToFailureInformation(error));
        }
    }

    private static void Fail(Worker worker, IFailureInformation failure) =>
        worker.Fail(ExceptionUtility.CombineMessages(failure), ExceptionUtility.CombineStackTraces(failure));

    private static void RunInFramework(Worker worker, bool isCustom)
    {
        var diagnostics = new NullMessageSink();
        var method = new TestMethod(new TestClass(TestCollections.Of(worker.Class), Reflector.Wrap(worker.Class)), Reflector.Wrap(worker.Method));
        var options = new Options();
        using var testCase = new PerfTestCase(diagnostics, options, method) { EnumeratesRows = worker.Method.IsDefined(typeof(TheoryAttribute), inherit: true) };

        using var results = new Results(worker);
        using var framework = new TestFrameworkProxy(Reflector.Wrap(worker.Class.Assembly), new NoSourceInformation(), diagnostics);
        using var executor = framework.GetExecutor(worker.Class.Assembly.GetName());
        (isCustom ? Start() : ShallowStack.Start(Start)).Wait();

        Results Start()
        {
            executor.RunTests([testCase], results, options);
            return results;
        }
    }

    private sealed class Options : ITestFrameworkDiscoveryOptions, ITestFrameworkExecutionOptions
    {
        private readonly Dictionary<string, object?> values = new()
        {
            ["xunit.execution.DisableParallelization"] = true,
            ["xunit.execution.SynchronousMessageReporting"] = true,
        };

        public TValue GetValue<TValue>(string name) => values.TryGetValue(name, out var value) ? (TValue)value! : default!;

        public void SetValue<TValue>(string name, TValue value) => values[name] = value;
    }

    private sealed class NoSourceInformation : LongLivedMarshalByRefObject, ISourceInformationProvider
    {
        public ISourceInformation GetSourceInformation(ITestCase testCase) => new SourceInformation();

        public void Dispose()
        {
        }
    }

    private sealed class Results(Worker worker) : LongLivedMarshalByRefObject, IMessageSink, IDisposable
    {
        private readonly ManualResetEventSlim finished = new();

        public bool OnMessage(IMessageSinkMessage message)
        {
            if (message is ITestResultMessage { Output.Length: > 0 } result)
            {
                worker.ReportOutput(result.Output);
            }

            if (message is IFailureInformation failure)
            {
                Fail(worker, failure);
            }

            if (message is ITestAssemblyFinished)
            {
                finished.Set();
            }

            return true;
        }

        public void Wait() => finished.Wait();

        public void Dispose() => finished.Dispose();
    }
}
