using Xunit;
using Xunit.Abstractions;
using Xunit.Sdk;

namespace PerfTest.XunitV2;

/// <summary>Finds the collection of a test class without discovery.</summary>
internal static class TestCollections
{
    public static ITestCollection Of(Type testClass)
    {
        var assembly = Reflector.Wrap(testClass.Assembly);
        var behavior = HasBehavior(testClass) ? assembly.GetCustomAttributes(typeof(CollectionBehaviorAttribute)).Single() : null;
        return ExtensibilityPointFactory.GetXunitTestCollectionFactory(new NullMessageSink(), behavior, new TestAssembly(assembly)).Get(Reflector.Wrap(testClass));
    }

    /// <summary>Null if it has none. That is usual, and can be told without loading xUnit's factory.</summary>
    public static Type? DefinitionOf(Type testClass) =>
        HasBehavior(testClass) || testClass.IsDefined(typeof(CollectionAttribute), inherit: true) ? Of(testClass).CollectionDefinition?.ToRuntimeType() : null;

    private static bool HasBehavior(Type testClass) => testClass.Assembly.IsDefined(typeof(CollectionBehaviorAttribute), inherit: false);
}
