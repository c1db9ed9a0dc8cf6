using Xunit;
using Xunit.Sdk;
using Xunit.v3;

namespace PerfTest.XunitV3;

/// <summary>
/// Runs one test case among its fixtures, which xUnit itself makes and disposes. It leaves out the runners that order
/// and report collections, classes and methods: compiling them would be a third of every worker's start-up.
/// </summary>
internal sealed class FixtureRunner : XunitTestClassRunner
{
    /// <summary>False if a custom framework, or a fixture that listens to those runners, needs them.</summary>
    public static bool CanRun(IXunitTestClass testClass)
    {
        var collection = testClass.TestCollection;
        return collection.TestAssembly.Assembly.GetCustomAttributes(typeof(ITestFrameworkAttribute), inherit: false).Length == 0
            && !collection.TestAssembly.AssemblyFixtureTypes.Concat(collection.CollectionFixtureTypes).Concat(testClass.ClassFixtureTypes).Any(typeof(INotifyLifecycle).IsAssignableFrom);
    }

    public async Task RunAlone(PerfTestCase testCase, IMessageBus results)
    {
        using var cancellation = new CancellationTokenSource();
        var (testClass, collection) = (testCase.TestClass, testCase.TestCollection);
        TestContext.SetForTestAssembly(collection.TestAssembly, TestEngineStatus.Initializing, cancellation.Token);
        await using var assemblyFixtures = new FixtureMappingManager("Assembly");
        await assemblyFixtures.InitializeAsync(collection.TestAssembly.AssemblyFixtureTypes, createInstances: true);

        TestContext.SetForTestCollection(collection, TestEngineStatus.Initializing, cancellation.Token);
        await using var collectionFixtures = new FixtureMappingManager("Collection", assemblyFixtures);
        await collectionFixtures.InitializeAsync(collection.CollectionFixtureTypes, createInstances: true);

        var context = new XunitTestClassRunnerContext(
            testClass, [testCase], ExplicitOption.On, results, new ExceptionAggregator(), cancellation, ParallelMode.None, ExecutionScheduler.CreateUnlimited(), collectionFixtures);
        await using var classFixtures = context.ClassFixtureMappings;
        TestContext.SetForTestClass(testClass, TestEngineStatus.Initializing, cancellation.Token, classFixtures);
        await classFixtures.InitializeAsync(testClass.ClassFixtureTypes, createInstances: true);

        var arguments = await CreateTestClassConstructorArguments(context);
        await testCase.Run(context.ExplicitOption, results, arguments, context.Aggregator, cancellation, context.ParallelMode, context.Scheduler, classFixtures);
    }
}
