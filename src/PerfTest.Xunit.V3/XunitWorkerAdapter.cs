using System.Reflection;
using PerfTest.Workers;
using Xunit;
using Xunit.Sdk;
using Xunit.v3;

namespace PerfTest.XunitV3;

/// <summary>
/// Hands xUnit one test case built by hand. That keeps every fixture real and skips discovery, whose cost grows with the
/// size of the project.
/// </summary>
internal sealed class XunitWorkerAdapter : IWorkerAdapter
{
    public void Run(Worker worker)
    {
        var assembly = worker.Class.Assembly;
        var results = new Results(worker);
        TestContext.SetForInitialization(null, diagnosticMessages: false, internalDiagnosticMessages: false);
        var startup = RegisteredEngineConfig.GetTestPipelineStartup(assembly);
        startup?.StartAsync(results).AsTask().Wait();

        var testCase = CreateTestCase(worker.Class, worker.Method);
        var run = FixtureRunner.CanRun(testCase.TestClass)
            ? ShallowStack.Start(() => new FixtureRunner().RunAlone(testCase, results))
            : RegisteredEngineConfig.GetTestFramework(assembly, null).GetExecutor(assembly).RunTestCases([testCase], results, new Options()).AsTask();
        run.GetAwaiter().GetResult();
        testCase.DisposeAsync().AsTask().Wait();
        startup?.StopAsync().AsTask().Wait();
    }

    private static PerfTestCase CreateTestCase(Type type, MethodInfo method)
    {
        const string Id = "perftest";
        var collections = RegisteredEngineConfig.GetTestCollectionFactory(new XunitTestAssembly(type.Assembly, null, assemblyName: null, uniqueID: Id));
        var testMethod = new XunitTestMethod(new XunitTestClass(type, collections.Get(type), Id), method, [], Id);
        var name = $"{type.FullName}.{method.Name}";
        var skipExceptions = method.GetCustomAttribute<FactAttribute>()?.SkipExceptions;
        return new PerfTestCase(
            method.IsDefined(typeof(TheoryAttribute), inherit: true)
                ? new XunitDelayEnumeratedTheoryTestCase(testMethod, name, Id, @explicit: false, skipTestWithoutData: true, skipExceptions)
                : new XunitTestCase(testMethod, name, Id, @explicit: false, skipExceptions),
            occurrence: 1);
    }

    private sealed class Options : ITestFrameworkExecutionOptions
    {
        private readonly Dictionary<string, object?> values = new()
        {
            ["xunit.execution.DisableParallelization"] = true,
            ["xunit.execution.SynchronousMessageReporting"] = true,
        };

        public TValue? GetValue<TValue>(string name) => values.TryGetValue(name, out var value) ? (TValue?)value : default;

        public void SetValue<TValue>(string name, TValue value) => values[name] = value;

        public string ToJson() => throw new NotSupportedException();
    }

    private sealed class Results(Worker worker) : IMessageSink, IMessageBus
    {
        public bool QueueMessage(IMessageSinkMessage message) => OnMessage(message);

        public void Dispose()
        {
        }

        public bool OnMessage(IMessageSinkMessage message)
        {
            if (message is ITestResultMessage result)
            {
                worker.ReportOutput(result.Output);
            }

            if (message is IErrorMetadata failure)
            {
                worker.Fail(ExceptionUtility.CombineMessages(failure), ExceptionUtility.CombineStackTraces(failure));
            }
            else if (message is ITestSkipped skipped)
            {
                worker.Skip(skipped.Reason);
            }

            return true;
        }
    }
}
