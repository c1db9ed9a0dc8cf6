using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.Versioning;

namespace PerfTest.Builds;

/// <summary>A test assembly and the sources that it was built from.</summary>
internal sealed class TestProject
{
    private static readonly ConcurrentDictionary<Assembly, TestProject> Known = new();

    public TestProject(Build host, string targetFramework)
    {
        Host = host;
        TargetFramework = targetFramework;
        ProjectFile = ProjectLocator.Of(host);
        Root = ProjectDirectory is null ? null : ProjectLocator.RootAbove(ProjectDirectory) ?? ProjectDirectory;
    }

    /// <summary>The build that the test host runs.</summary>
    public Build Host { get; }

    public string AssemblyName => Host.AssemblyName;

    /// <summary>Such as <c>net11.0</c> or <c>net11.0-windows</c>.</summary>
    public string TargetFramework { get; }

    /// <summary>Null when the sources are absent.</summary>
    public string? ProjectFile { get; }

    public string? ProjectDirectory => Path.GetDirectoryName(ProjectFile);

    /// <summary>The repository root, else the solution or project folder. Null when the sources are absent.</summary>
    public string? Root { get; }

    /// <summary>What relative folders start from: the root, or else the output folder, into which baselines can be copied.</summary>
    public string Home => Root ?? Path.GetFullPath(Host.Directory);

    public static TestProject Of(Assembly testAssembly) => Known.GetOrAdd(testAssembly, assembly =>
    {
        if (assembly.Location.Length == 0)
        {
            throw new PerfTestException(
                $"{assembly.GetName().Name} was not loaded from a file, so it cannot be measured in a process of its own. Run the tests without single-file or AOT publishing.");
        }

        var host = new Build(Path.GetDirectoryName(assembly.Location)!, Path.GetFileNameWithoutExtension(assembly.Location));
        return new TestProject(host, FrameworkOf(assembly));
    });

    /// <summary>
    /// A folder that git ignores, on the host's file system and as deep as the host's folder, so that
    /// relative paths lead to the same files from both. Null when the layout offers none.
    /// </summary>
    public string? FolderBesideHost(string name)
    {
        if (ProjectDirectory is null)
        {
            return null;
        }

        if (Path.GetRelativePath(ProjectDirectory, Host.Directory).Split(Path.DirectorySeparatorChar) is ["bin", _, _, ..] parts)
        {
            return Path.Combine([ProjectDirectory, "obj", name, .. parts[2..]]);
        }

        var parent = Path.GetDirectoryName(Host.Directory);
        return parent is not null && Folders.Upwards(parent).TakeWhile(folder => folder != Root).Any(folder => Path.GetFileName(folder) == "bin")
            ? Path.Combine(parent, $"{name}-{ShortHash.Of(AssemblyName, TargetFramework)}")
            : null;
    }

    private static string FrameworkOf(Assembly assembly)
    {
        var declared = assembly.GetCustomAttribute<TargetFrameworkAttribute>()?.FrameworkName;
        var version = declared is null ? Environment.Version : new FrameworkName(declared).Version;
        var platform = assembly.GetCustomAttribute<TargetPlatformAttribute>()?.PlatformName;
        var suffix = platform is null ? "" : "-" + string.Concat(platform.TakeWhile(char.IsLetter)).ToLowerInvariant();
        return $"net{version.Major}.{version.Minor}{suffix}";
    }
}
