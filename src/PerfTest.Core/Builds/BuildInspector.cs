using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Text.Json.Nodes;

namespace PerfTest.Builds;

/// <summary>Tells from its files whether a build runs as it would in production.</summary>
internal static class BuildInspector
{
    // DebuggableAttribute.DebuggingModes.DisableOptimizations
    private const int DisableOptimizations = 0x100;

    private static readonly string[] CoverageNamespaces = ["Coverlet.Core.Instrumentation.Tracker", "Microsoft.CodeCoverage.Instrumentation.Static.Tracker", "AltCover.Recorder"];

    /// <summary>Why the build must not be measured, as a clause, or null if it can be.</summary>
    public static string? Flaw(Build build)
    {
        var own = OwnAssemblies(build);
        foreach (var file in Directory.GetFiles(build.Directory, "*.dll").OrderByDescending(file => file == build.AssemblyPath))
        {
            using var image = new PEReader(File.OpenRead(file));
            if (Metadata(image) is not { } reader)
            {
                continue;
            }

            var name = Path.GetFileName(file);
            if (IsInstrumented(reader) && !name.StartsWith("coverlet.", StringComparison.OrdinalIgnoreCase) && !name.StartsWith("Microsoft.CodeCoverage.", StringComparison.Ordinal))
            {
                return $"{name} is instrumented for coverage";
            }

            // A reference is rebuilt in Release, so any other configuration would be compared with different code.
            if (file == build.AssemblyPath && OtherConfiguration(reader) is { } configuration)
            {
                return $"the tests were built in {configuration}";
            }

            if (own.Contains(name) && Arguments(reader, "DebuggableAttribute") is { RemainingBytes: >= sizeof(int) } modes && (modes.ReadInt32() & DisableOptimizations) != 0)
            {
                return $"{name} was built without optimisation";
            }
        }

        return null;
    }

    /// <summary>Whether the build is of a configuration other than Release, whose output folders are then not in use.</summary>
    public static bool LeavesReleaseFree(Build build)
    {
        using var image = new PEReader(File.OpenRead(build.AssemblyPath));
        return OtherConfiguration(image.GetMetadataReader()) is not null;
    }

    private static string? OtherConfiguration(MetadataReader reader) =>
        Arguments(reader, "AssemblyConfigurationAttribute")?.ReadSerializedString() is { Length: > 0 } name && !name.Equals("Release", StringComparison.OrdinalIgnoreCase) ? name : null;

    /// <summary>A package is measured as it ships, however it was compiled.</summary>
    private static HashSet<string> OwnAssemblies(Build build)
    {
        var dependencies = File.Exists(build.DepsPath) ? JsonNode.Parse(File.ReadAllText(build.DepsPath)) : null;
        var files =
            from target in dependencies?["targets"]?.AsObject() ?? []
            from library in target.Value!.AsObject()
            where (string?)dependencies!["libraries"]?[library.Key]?["type"] == "project"
            from file in library.Value!["runtime"]?.AsObject() ?? []
            select Path.GetFileName(file.Key);
        return [.. files, Path.GetFileName(build.AssemblyPath)];
    }

    private static MetadataReader? Metadata(PEReader image)
    {
        try
        {
            return image.HasMetadata && image.GetMetadataReader() is { IsAssembly: true } reader ? reader : null;
        }
        catch (BadImageFormatException)
        {
            return null;
        }
    }

    private static bool IsInstrumented(MetadataReader reader) =>
        reader.TypeDefinitions.Select(type => reader.GetTypeDefinition(type).Namespace)
            .Concat(reader.TypeReferences.Select(type => reader.GetTypeReference(type).Namespace))
            .Distinct()
            .Any(name => CoverageNamespaces.Contains(reader.GetString(name)));

    private static BlobReader? Arguments(MetadataReader reader, string attributeName)
    {
        foreach (var attribute in reader.GetAssemblyDefinition().GetCustomAttributes().Select(reader.GetCustomAttribute))
        {
            if (attribute.Constructor.Kind == HandleKind.MemberReference
                && reader.GetMemberReference((MemberReferenceHandle)attribute.Constructor).Parent is { Kind: HandleKind.TypeReference } type
                && reader.StringComparer.Equals(reader.GetTypeReference((TypeReferenceHandle)type).Name, attributeName))
            {
                var value = reader.GetBlobReader(attribute.Value);
                value.ReadUInt16(); // The prolog.
                return value;
            }
        }

        return null;
    }
}
