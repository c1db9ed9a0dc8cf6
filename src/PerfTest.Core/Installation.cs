using System.Runtime.InteropServices;

namespace PerfTest;

internal static class Installation
{
    /// <summary>The <c>dotnet</c> that owns this runtime, if it is an installed one. The process itself may be testhost.exe or an app host.</summary>
    public static string Muxer { get; } =
        Path.GetFullPath(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "..", "..", "..", OperatingSystem.IsWindows() ? "dotnet.exe" : "dotnet"));
}
