using System.Text.Json.Nodes;

namespace PerfTest.Builds;

/// <summary>
/// A build can hold the paths of its sources, and a checkout is deleted once it is built. So those paths
/// are made to lead into today's working tree: by the compiler's path map, and here for ASP.NET Core's manifests.
/// </summary>
internal static class SourcePaths
{
    private const string RootFile = "perftest-root.txt";

    private static readonly string[] Manifests = ["MvcTestingAppManifest.json", "*.staticwebassets.runtime.json"];

    public static void Redirect(string output, string checkout, string root)
    {
        foreach (var file in Manifests.SelectMany(pattern => Directory.GetFiles(output, pattern)))
        {
            var manifest = JsonNode.Parse(File.ReadAllText(file))!;
            foreach (var node in Values(manifest).ToList())
            {
                if (node.TryGetValue(out string? path) && path.StartsWith(checkout, StringComparison.Ordinal))
                {
                    // A content root that does not exist stops the application from starting.
                    node.ReplaceWith(JsonValue.Create(Folders.Upwards(root + path[checkout.Length..]).First(Directory.Exists)));
                }
            }

            File.WriteAllText(file, manifest.ToJsonString());
        }

        File.WriteAllText(Path.Combine(output, RootFile), root);
    }

    /// <summary>False once the working tree that the build was made for has been moved or deleted.</summary>
    public static bool AreValid(string output) => Path.Combine(output, RootFile) is var file && File.Exists(file) && Directory.Exists(File.ReadAllText(file));

    private static IEnumerable<JsonValue> Values(JsonNode? node) => node switch
    {
        JsonObject members => members.SelectMany(member => Values(member.Value)),
        JsonArray items => items.SelectMany(Values),
        JsonValue value => [value],
        _ => [],
    };
}
