using System.IO.Enumeration;
using System.Reflection.PortableExecutable;

namespace PerfTest.Builds;

/// <summary>Finds a build's project file from what is on disk, so nothing has to be added to the user's build.</summary>
internal static class ProjectLocator
{
    private static readonly string[] NotSources = ["bin", "obj", "artifacts", "node_modules", "TestResults"];

    /// <summary>The place where the build was compiled comes second, since a repository can be copied with its outputs.</summary>
    public static string? Of(Build build) =>
        Near(build.Directory, build.AssemblyName) ?? (CompiledIn(build) is { } folder ? Near(folder, build.AssemblyName) : null);

    public static string? RootAbove(string folder) =>
        Folders.Upwards(folder).FirstOrDefault(Git.IsRoot)
        ?? Folders.Upwards(folder).FirstOrDefault(above => FilesIn(above).Any(file => Path.GetExtension(file) is ".sln" or ".slnx"));

    /// <summary>The one project under a folder that builds the assembly or, failing that, has the given name.</summary>
    public static string? Under(string root, string assemblyName, string? projectName)
    {
        var projects = new FileSystemEnumerable<string>(root, (ref entry) => entry.ToFullPath(), new() { RecurseSubdirectories = true })
        {
            ShouldIncludePredicate = (ref entry) => IsProject(entry.FileName),
            ShouldRecursePredicate = (ref entry) => !entry.Attributes.HasFlag(FileAttributes.ReparsePoint) && !NotSources.Contains(entry.FileName.ToString()),
        }.ToList();
        return Only(projects.Where(project => Builds(project, assemblyName)))
            ?? Only(projects.Where(project => Path.GetFileNameWithoutExtension(project) == projectName));
    }

    private static string? Near(string output, string assemblyName)
    {
        string? belowBin = null;
        string? child = null;
        foreach (var folder in Folders.Upwards(output))
        {
            var projects = FilesIn(folder).Where(file => IsProject(file)).ToList();
            var project = Only(projects.Where(file => Builds(file, assemblyName)));

            // A bin folder at the top of a repository may be shared by all its projects.
            if (project is null && Path.GetFileName(child) == "bin" && Only(projects) is { } owner)
            {
                project = (RootAbove(folder) == folder ? Under(folder, assemblyName, null) : null) ?? owner;
            }

            // The artifacts layout pairs bin/<project> with obj/<project>, wherever it is put.
            if (project is null && Path.GetFileName(folder) == "bin" && child is not null)
            {
                belowBin = Path.GetFileName(child);
                var restored = RestoreRecord.In(Path.Combine(folder, "..", "obj", belowBin))?.ProjectPath;
                project = RootAbove(folder) is { } around ? Under(around, assemblyName, belowBin) : null;
                project ??= File.Exists(restored) ? restored : null;
            }

            if (project is not null)
            {
                return project;
            }

            child = folder;
        }

        return RootAbove(output) is { } root ? Under(root, assemblyName, belowBin) : null;
    }

    private static string? CompiledIn(Build build)
    {
        using var image = new PEReader(File.OpenRead(build.AssemblyPath));
        return image.ReadDebugDirectory()
            .Where(entry => entry.Type == DebugDirectoryEntryType.CodeView)
            .Select(entry => Path.GetDirectoryName(image.ReadCodeViewDebugDirectoryData(entry).Path))
            .FirstOrDefault(folder => Directory.Exists(folder) && Path.IsPathFullyQualified(folder));
    }

    private static bool Builds(string project, string assemblyName) =>
        Path.GetFileNameWithoutExtension(project) == assemblyName
        || File.ReadAllText(project).Contains($"<AssemblyName>{assemblyName}</AssemblyName>", StringComparison.Ordinal);

    private static bool IsProject(ReadOnlySpan<char> file) => Path.GetExtension(file) is ".csproj" or ".fsproj" or ".vbproj";

    private static IEnumerable<string> FilesIn(string folder) => Directory.EnumerateFiles(folder, "*", new EnumerationOptions());

    private static string? Only(IEnumerable<string> projects) => projects.Take(2).ToList() is [var only] ? only : null;
}
