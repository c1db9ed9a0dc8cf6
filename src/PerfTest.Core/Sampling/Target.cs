using PerfTest.Builds;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>One side of a comparison: a test in a build.</summary>
/// <param name="Build">Where the worker starts from.</param>
/// <param name="Job">What it runs.</param>
/// <param name="IsOtherSide">Whether this is what the test is compared against.</param>
internal sealed record Target(Build Build, Job Job, bool IsOtherSide = false);
