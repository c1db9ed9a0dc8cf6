using System.Reflection;
using System.Runtime.CompilerServices;
using PerfTest.XunitV3;
using Xunit;
using Xunit.v3;

namespace PerfTest;

/// <summary>A <see cref="PerfFactAttribute"/> with rows of data, each of which has its own baseline and verdict.</summary>
/// <param name="sourceFilePath">Filled in by the compiler.</param>
/// <param name="sourceLineNumber">Filled in by the compiler.</param>
[AttributeUsage(AttributeTargets.Method)]
[XunitTestCaseDiscoverer(typeof(PerfDiscoverer))]
public sealed partial class PerfTheoryAttribute([CallerFilePath] string? sourceFilePath = null, [CallerLineNumber] int sourceLineNumber = -1)
    : TheoryAttribute(sourceFilePath, sourceLineNumber), ITraitAttribute, IBeforeAfterTestAttribute
{
    IReadOnlyCollection<KeyValuePair<string, string>> ITraitAttribute.GetTraits() => PerfDiscoverer.Traits;

    void IBeforeAfterTestAttribute.Before(MethodInfo methodUnderTest, IXunitTest test) => PerfTestRunner.RefuseOtherRunners();

    void IBeforeAfterTestAttribute.After(MethodInfo methodUnderTest, IXunitTest test)
    {
    }
}
