using System.Collections.Concurrent;
using System.Reflection;
using PerfTest.Builds;

namespace PerfTest.Running;

/// <summary>What the perf tests of one assembly share during a run.</summary>
internal sealed class Suite
{
    private static readonly ConcurrentDictionary<Assembly, Lazy<Suite>> All = new();

    private Suite(TestProject project)
    {
        Project = project;
        Settings = Settings.Read(Environment.GetEnvironmentVariable, project.Home);
        Builds = new BuildProvider(project, Settings.CacheDirectory, Settings.BaselinesDirectory, Settings.ResultsDirectory);
        if (Settings.Update != UpdateMode.Off && project.Root is null && Settings.BaselinesDirectory == Path.Combine(project.Home, "baselines"))
        {
            throw new PerfTestException("These tests are running without their sources, so there is no repository to record into. Run them from a checkout, or set PERFTEST_BASELINES.");
        }
    }

    public TestProject Project { get; }

    public Settings Settings { get; }

    public BuildProvider Builds { get; }

    public static Suite Of(Assembly assembly) => All.GetOrAdd(assembly, _ => new Lazy<Suite>(() => new Suite(TestProject.Of(assembly)))).Value;
}
