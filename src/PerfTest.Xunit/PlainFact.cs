using System.Reflection;
using PerfTest.Workers;
using Xunit;
using Xunit.Sdk;

namespace PerfTest.XunitV2;

/// <summary>
/// A fact for which xUnit's own framework would only call a constructor, the method and perhaps Dispose. Making those calls directly spares
/// a worker from compiling xUnit's runners, which is most of its start. xUnit v2 has no ambient context for a test to miss.
/// </summary>
internal static class PlainFact
{
    public static bool Is(Type testClass, MethodInfo method) =>
        !method.IsStatic
        && method.GetCustomAttribute<FactAttribute>() is { Skip: null } and not TheoryAttribute
        && testClass.GetConstructors() is [var constructor] && constructor.GetParameters().Length == 0
        && HasNoHooks(method) && HasNoHooks(testClass.Assembly) && HasNoSetUp(testClass)
        && (TestCollections.DefinitionOf(testClass) is not { } collection || HasNoSetUp(collection));

    public static Exception? Run(Worker worker)
    {
        var errors = new ExceptionAggregator();
        errors.Run(() =>
        {
            var instance = Activator.CreateInstance(worker.Class);
            errors.Run(() => worker.Measure(instance, worker.Method, null));
            (instance as IDisposable)?.Dispose();
        });
        return errors.ToException();
    }

    /// <summary>Fixtures and asynchronous set-up are asked for through interfaces.</summary>
    private static bool HasNoSetUp(Type type) => HasNoHooks(type) && Array.TrueForAll(type.GetInterfaces(), each => each == typeof(IDisposable));

    private static bool HasNoHooks(ICustomAttributeProvider owner) =>
        Array.TrueForAll(owner.GetCustomAttributes(typeof(BeforeAfterTestAttribute), inherit: true), hook => hook is PerfTestGuardAttribute);
}
