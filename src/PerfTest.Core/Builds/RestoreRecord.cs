using System.Text.Json.Nodes;

namespace PerfTest.Builds;

/// <summary>What NuGet wrote down about a project's last restore.</summary>
internal sealed record RestoreRecord(string? ProjectPath, string? PackagesPath, IReadOnlyList<string> Sources)
{
    public static RestoreRecord? In(string intermediateFolder)
    {
        var file = Path.Combine(intermediateFolder, "project.assets.json");
        return File.Exists(file) && JsonNode.Parse(File.ReadAllText(file))?["project"]?["restore"] is { } restore
            ? new((string?)restore["projectPath"], (string?)restore["packagesPath"], [.. restore["sources"]?.AsObject().Select(source => source.Key) ?? []])
            : null;
    }

    public static RestoreRecord? Of(TestProject project) =>
        In(Path.Combine(project.ProjectDirectory!, "obj"))
        ?? In(Path.Combine(project.Host.Directory, "..", "..", "..", "obj", Path.GetFileNameWithoutExtension(project.ProjectFile!)));
}
