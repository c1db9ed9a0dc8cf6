using System.ComponentModel;
using System.Reflection;
using PerfTest.Workers;
using Xunit.Sdk;

namespace PerfTest;

/// <summary>Fails a perf test that xUnit is about to run as an ordinary one. The package puts it on the test assembly.</summary>
[AttributeUsage(AttributeTargets.Assembly)]
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class PerfTestGuardAttribute : BeforeAfterTestAttribute
{
    /// <inheritdoc/>
    public override void Before(MethodInfo methodUnderTest)
    {
        if (methodUnderTest.IsDefined(typeof(PerfFactAttribute)) || methodUnderTest.IsDefined(typeof(PerfTheoryAttribute)))
        {
            throw new PerfTestException(Worker.HookNotCalled);
        }
    }
}
