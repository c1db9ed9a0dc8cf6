using Xunit;
using Xunit.Sdk;

namespace PerfTest;

/// <summary>A test that is measured in fresh processes, and fails when it is significantly slower or allocates more than its baseline.</summary>
[AttributeUsage(AttributeTargets.Method)]
[XunitTestCaseDiscoverer("PerfTest.XunitV2.PerfFactDiscoverer", "PerfTest.Xunit")]
public sealed partial class PerfFactAttribute : FactAttribute;
