using System.Security.Cryptography;
using System.Text;

namespace PerfTest.Acceptance.Harness;

/// <summary>The clone of PerfTest that these tests were built in.</summary>
internal static class Checkout
{
    private static readonly string[] Generated = ["bin", "obj", ".git", "baselines", "TestResults"];

    public static string Root { get; } = FindRoot(new DirectoryInfo(AppContext.BaseDirectory));

    /// <summary>The files below a folder that a build reads, in a fixed order.</summary>
    public static IEnumerable<string> Sources(string folder) => Directory.GetFiles(folder).Order(StringComparer.Ordinal)
        .Concat(Directory.GetDirectories(folder).Order(StringComparer.Ordinal).Where(child => !Generated.Contains(Path.GetFileName(child))).SelectMany(Sources));

    public static string Fingerprint(IEnumerable<string> files) =>
        Convert.ToHexStringLower(SHA256.HashData([.. files.SelectMany(file => Encoding.UTF8.GetBytes(file).Concat(SHA256.HashData(File.ReadAllBytes(file))))]))[..12];

    private static string FindRoot(DirectoryInfo folder) =>
        File.Exists(Path.Combine(folder.FullName, "PerfTest.sln")) ? folder.FullName : FindRoot(folder.Parent!);
}
