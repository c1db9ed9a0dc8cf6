using PerfTest.Builds;

namespace PerfTest.Running;

internal enum UpdateMode
{
    Off,

    /// <summary>What is missing, unusable or really changed.</summary>
    Changed,
    All,
}

/// <summary>The PERFTEST variables of this run, read strictly: a typo must not turn a check into a recording.</summary>
internal sealed record Settings(UpdateMode Update, string? Against, bool IsCi, string BaselinesDirectory, string CacheDirectory, string ResultsDirectory, string LockName)
{
    /// <param name="variable">Reads the environment.</param>
    /// <param name="root">The repository, which relative paths start from: a test host's own folder would surprise.</param>
    public static Settings Read(Func<string, string?> variable, string root)
    {
        var update = Text("PERFTEST_UPDATE")?.ToLowerInvariant() switch
        {
            null or "0" or "false" => UpdateMode.Off,
            "1" or "true" => UpdateMode.Changed,
            "all" => UpdateMode.All,
            _ => throw new PerfTestException($"PERFTEST_UPDATE is \"{Text("PERFTEST_UPDATE")}\". Set it to 1 to accept changes, to all to rewrite every baseline, or to 0."),
        };
        if (Text("PERFTEST_MODE") is { } mode && !IsSmoke(variable))
        {
            throw new PerfTestException($"PERFTEST_MODE is \"{mode}\". Set it to smoke to run each body once, or leave it empty to measure.");
        }

        if (update != UpdateMode.Off && (Text("PERFTEST_AGAINST") ?? Text("PERFTEST_MODE")) is not null)
        {
            throw new PerfTestException("PERFTEST_UPDATE cannot be combined with PERFTEST_AGAINST or PERFTEST_MODE, which leave baselines alone. Unset one of them.");
        }

        return new Settings(
            update,
            Text("PERFTEST_AGAINST"),
            IsCi: ((string[])["CI", "TF_BUILD", "GITHUB_ACTIONS", "JENKINS_URL", "TEAMCITY_VERSION", "CODEBUILD_BUILD_ID"]).Any(name => Text(name)?.ToLowerInvariant() is not (null or "0" or "false")),
            Folder("PERFTEST_BASELINES", "baselines"),
            Folder("PERFTEST_CACHE", BuildCache.DefaultDirectory),
            Folder("PERFTEST_RESULTS", Path.Combine("TestResults", "perftest")),
            Text("PERFTEST_LOCK") ?? "");

        string? Text(string name) => variable(name)?.Trim() is { Length: > 0 } text ? text : null;

        string Folder(string name, string otherwise) => Path.GetFullPath(Text(name) ?? otherwise, root);
    }

    public static bool IsSmoke(Func<string, string?> variable) => string.Equals(variable("PERFTEST_MODE")?.Trim(), "smoke", StringComparison.OrdinalIgnoreCase);
}
