using Xunit;
using Xunit.Sdk;

namespace PerfTest;

/// <summary>A <see cref="PerfFactAttribute"/> with rows of data, each of which has its own baseline and verdict.</summary>
[AttributeUsage(AttributeTargets.Method)]
[XunitTestCaseDiscoverer("PerfTest.XunitV2.PerfTheoryDiscoverer", "PerfTest.Xunit")]
public sealed partial class PerfTheoryAttribute : TheoryAttribute;
