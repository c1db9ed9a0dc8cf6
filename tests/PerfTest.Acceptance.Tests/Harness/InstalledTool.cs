namespace PerfTest.Acceptance.Harness;

internal static class InstalledTool
{
    /// <summary>Installs the packed <c>perftest</c> beside a repository, and returns its path.</summary>
    public static async Task<string> In(UserRepository repository)
    {
        await repository.Command("dotnet", ["tool", "install", "PerfTest.Tool", "--version", Packages.Version, "--source", Packages.Feed, "--tool-path", repository.Beside("tools")]).Succeed();
        return Path.Combine(repository.Beside("tools"), "perftest");
    }
}
