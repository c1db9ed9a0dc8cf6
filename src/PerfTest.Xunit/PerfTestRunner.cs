using System.Diagnostics;
using System.Reflection;
using PerfTest.Running;
using PerfTest.Workers;
using Xunit;
using Xunit.Abstractions;
using Xunit.Sdk;

namespace PerfTest.XunitV2;

/// <summary>Runs one row: in the host by asking Core, and in a worker by bringing the test class to life.</summary>
internal sealed class PerfTestRunner(string row, ITest test, IMessageBus bus, Type testClass, object[] constructorArguments, MethodInfo method, object[] arguments, string skipReason, IReadOnlyList<BeforeAfterTestAttribute> attributes, ExceptionAggregator aggregator, CancellationTokenSource cancellation)
    : XunitTestRunner(test, bus, testClass, constructorArguments, method, arguments, skipReason, attributes, aggregator, cancellation)
{
    protected override Task<Tuple<decimal, string>> InvokeTestAsync(ExceptionAggregator aggregator) => Worker.Current is not { } worker ? InvokeInHostAsync(aggregator)
        : worker.Wants(row) ? base.InvokeTestAsync(aggregator)
        : Task.FromResult(Tuple.Create(0m, ""));

    protected override Task<decimal> InvokeTestMethodAsync(ExceptionAggregator aggregator) =>
        new Invoker(Test, MessageBus, TestClass, ConstructorArguments, TestMethod, TestMethodArguments, [.. BeforeAfterAttributes.Where(attribute => attribute is not PerfTestGuardAttribute)], aggregator, CancellationTokenSource).RunAsync();

    private async Task<Tuple<decimal, string>> InvokeInHostAsync(ExceptionAggregator aggregator)
    {
        var began = Stopwatch.GetTimestamp();
        var testCase = new TestCase(TestClass, TestMethod, row, TestMethod.GetCustomAttribute<FactAttribute>()!, typeof(XunitWorkerAdapter))
        {
            Timeout = TestCase.Timeout > 0 ? TimeSpan.FromMilliseconds(TestCase.Timeout) : null,
        };
        var inProcess = PerfRunner.InProcess(testCase);
        var output = inProcess is null ? "" : (await base.InvokeTestAsync(aggregator).ConfigureAwait(false)).Item2;
        var report = inProcess ?? await PerfRunner.RunAsync(testCase, CancellationTokenSource.Token).ConfigureAwait(false);
        if (report.Outcome != Outcome.Passed && !aggregator.HasExceptions)
        {
            aggregator.Add(new ReportException(report));
        }

        return Tuple.Create((decimal)Stopwatch.GetElapsedTime(began).TotalSeconds, report.Output + output);
    }

    private sealed class Invoker(ITest test, IMessageBus bus, Type testClass, object[] constructorArguments, MethodInfo method, object[] arguments, IReadOnlyList<BeforeAfterTestAttribute> attributes, ExceptionAggregator aggregator, CancellationTokenSource cancellation)
        : XunitTestInvoker(test, bus, testClass, constructorArguments, method, arguments, attributes, aggregator, cancellation)
    {
        // xUnit v2 awaits only a Task, and a timeout would go off while someone sits at a breakpoint.
        protected override async Task<decimal> InvokeTestMethodAsync(object testClassInstance)
        {
            if (Worker.Current is { } worker)
            {
                await ShallowStack.Defer(() => Aggregator.Run(() => worker.Measure(testClassInstance, TestMethod, TestMethodArguments))).ConfigureAwait(false);
            }
            else
            {
                await Aggregator.RunAsync(() => PerfRunner.CallOnceAsync(testClassInstance, TestMethod, TestMethodArguments)).ConfigureAwait(false);
            }

            return Timer.Total;
        }
    }
}
