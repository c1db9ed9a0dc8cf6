using System.Reflection;

namespace PerfTest.Acceptance.Harness;

/// <summary>
/// The checkout's packages in a local feed. Their version is a hash of the sources, so a stale package is never
/// used and unchanged sources are not packed twice.
/// </summary>
internal static class Packages
{
    private static readonly string Folder = Path.Combine(Checkout.Root, "artifacts", "acceptance");
    private static readonly Lazy<Task> Packed = new(PackOnce);

    public static string Version { get; } = "0.0.0-h" + Checkout.Fingerprint(
        [.. Directory.GetFiles(Checkout.Root, "Directory.*").Order(), .. Checkout.Sources(Path.Combine(Checkout.Root, "src"))]);

    public static string Feed { get; } = Path.Combine(Folder, "feed", Version);

    /// <summary>Restores into a folder of our own. The user's folder is only read, to save downloads.</summary>
    public static string NuGetConfig => $"""
        <configuration>
          <config><add key="globalPackagesFolder" value="{Path.Combine(Folder, "packages")}" /></config>
          <fallbackPackageFolders><add key="user" value="{UserFolder}" /></fallbackPackageFolders>
          <packageSources><add key="perftest" value="{Feed}" /></packageSources>
        </configuration>
        """;

    private static string? UserFolder =>
        typeof(Packages).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(entry => entry.Key == "NuGetPackageRoot").Value;

    public static Task Pack() => Packed.Value;

    private static async Task PackOnce()
    {
        var done = Path.Combine(Feed, "packed");
        if (File.Exists(done))
        {
            return;
        }

        // Built apart from bin/ and obj/, which the run that started these tests is using.
        string[] arguments =
        [
            "pack", "PerfTest.sln", "-c", "Release", "-o", Feed, "--artifacts-path", Path.Combine(Folder, "build"), "-m:1",
            $"-p:PackageVersion={Version}", "-p:RunAnalyzers=false", "-p:NuGetAudit=false", "-p:EnableSourceControlManagerQueries=false",
        ];
        await Shell.Command("dotnet", Checkout.Root, arguments, [$"NUGET_PACKAGES={UserFolder}"]).Succeed();
        await File.WriteAllTextAsync(done, "");
    }
}
