using System.Reflection;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;

namespace PerfTest.Reports;

internal static class SourceLines
{
    /// <summary>What the compiler puts in place of the repository's root in a deterministic build.</summary>
    private const string MappedRoot = "/_/";

    /// <summary>The first line of a method's body. Null without symbols, or if the file is outside the repository.</summary>
    public static SourceLine? Of(MethodInfo method, string root)
    {
        var body = method.GetCustomAttribute<StateMachineAttribute>()?.StateMachineType.GetMethod("MoveNext", BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public) ?? method;
        var assembly = body.Module.Assembly.Location;
        using var image = new PEReader(File.OpenRead(assembly));
        image.TryOpenAssociatedPortablePdb(assembly, path => File.Exists(path) ? File.OpenRead(path) : null, out var provider, out _);
        using var symbols = provider;
        if (symbols?.GetMetadataReader() is not { } reader)
        {
            return null;
        }

        return reader.GetMethodDebugInformation(MetadataTokens.MethodDefinitionHandle(body.MetadataToken)).GetSequencePoints()
            .Where(point => !point.IsHidden)
            .Select(point => new SourceLine(Relative(reader.GetString(reader.GetDocument(point.Document).Name), root), point.StartLine))
            .FirstOrDefault(line => !line.File.StartsWith("../", StringComparison.Ordinal) && !Path.IsPathRooted(line.File));
    }

    private static string Relative(string file, string root) =>
        file.StartsWith(MappedRoot, StringComparison.Ordinal) ? file[MappedRoot.Length..] : Path.GetRelativePath(root, file).Replace('\\', '/');
}
