using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text.RegularExpressions;
using PerfTest.Builds;

namespace PerfTest.Causes;

/// <param name="Name">As its author knows it: a lambda or a state machine goes by the method that it was written in.</param>
/// <param name="IsNew">The reference has no method of this name.</param>
/// <param name="InBody">It is known to run in the measured body, and not only in set-up.</param>
/// <param name="Weight">A guess at how much work it gained.</param>
internal sealed record ChangedMethod(string Name, bool IsNew, bool InBody, int Weight);

/// <summary>The methods of one assembly that ran, and whose instructions the reference does not have.</summary>
internal static partial class ChangedMethods
{
    /// <summary>A call can hide any amount of work, where other instructions cost about a cycle.</summary>
    private const int CallWeight = 10;

    public static List<ChangedMethod> In(string assembly, string reference, Observation seen)
    {
        using var current = Code.Open(assembly);
        using var old = File.Exists(reference) ? Code.Open(reference) : null;
        var before = (old?.Methods ?? []).ToLookup(method => method.StableName);
        var oldNames = before.SelectMany(same => same).Select(method => SourceName(method.Type, method.Name)).ToHashSet();
        List<ChangedMethod> changed = [];
        foreach (var method in current.Methods.Where(method => !method.IsPlumbing))
        {
            if (seen.Methods.TryGetValue(Observation.Key(method.Type, method.Name, MetadataTokens.GetToken(method.Handle)), out var inBody))
            {
                var now = current.Instructions(method);
                var candidates = before[method.StableName].Select(same => old!.Instructions(same)).ToList();
                if (!candidates.Exists(then => then.SequenceEqual(now)))
                {
                    var name = SourceName(method.Type, method.Name);
                    changed.Add(new ChangedMethod(name, !oldNames.Contains(name), inBody, candidates.DefaultIfEmpty([]).Min(then => Gain(then, now))));
                }
            }
        }

        return changed;
    }

    public static string SourceName(string type, string method)
    {
        var written = Owner().Match($"{method} {type}") is { Success: true } generated ? generated.Groups[1].Value : method;
        return $"{Arity().Replace(type.Split("+<")[0], "").Replace('+', '.')}.{written.TrimStart('.')}";
    }

    private static int Gain(string[] then, string[] now)
    {
        var had = then.ToLookup(instruction => instruction);

        // One new constant can multiply the work of a call that was there before.
        return (Array.Exists(now, IsCall) ? CallWeight : 0) + now.GroupBy(instruction => instruction).Sum(same => Math.Max(0, same.Count() - had[same.Key].Count()) * (IsCall(same.Key) ? CallWeight : 1));

        static bool IsCall(string instruction) => instruction.Contains("::", StringComparison.Ordinal) && instruction.Contains('(', StringComparison.Ordinal);
    }

    [GeneratedRegex(@"<([^<>]+)>[bdg]")]
    private static partial Regex Owner();

    [GeneratedRegex(@"`\d+")]
    private static partial Regex Arity();

    private sealed record Method(MethodDefinitionHandle Handle, string Type, string Name)
    {
        /// <summary>What the compiler adds to hold a lambda.</summary>
        public bool IsPlumbing => Name.StartsWith('.') && Type.Contains("+<", StringComparison.Ordinal);

        public string StableName => BodyHash.Ordinals().Replace($"{Type}::{Name}", "");
    }

    private sealed class Code(PEReader image) : IDisposable
    {
        /// <summary>Those with a body. A native library has none.</summary>
        public IEnumerable<Method> Methods => image.HasMetadata && image.GetMetadataReader() is var reader && new MetadataNames(reader) is var names
            ? reader.MethodDefinitions.Select(handle => (Handle: handle, Method: reader.GetMethodDefinition(handle))).Where(each => each.Method.RelativeVirtualAddress != 0)
                .Select(each => new Method(each.Handle, names.Of(each.Method.GetDeclaringType()), reader.GetString(each.Method.Name)))
            : [];

        public static Code Open(string file) => new(new PEReader(File.OpenRead(file)));

        public string[] Instructions(Method method)
        {
            var reader = image.GetMetadataReader();
            return [.. BodyHash.Instructions(image.GetMethodBody(reader.GetMethodDefinition(method.Handle).RelativeVirtualAddress).GetILReader(), reader, new MetadataNames(reader))];
        }

        public void Dispose() => image.Dispose();
    }
}
