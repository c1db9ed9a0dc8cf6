using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text.RegularExpressions;

namespace PerfTest.Builds;

/// <summary>Tells whether a test's own code has changed, as opposed to the code that it calls.</summary>
internal static partial class BodyHash
{
    private static readonly Dictionary<ushort, OperandType> Operands = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!)
        .ToDictionary(code => (ushort)code.Value, code => code.OperandType);

    /// <summary>Covers the method with its lambdas, local functions and state machines. Null when the build has no such method.</summary>
    public static string? Of(Build build, string typeFullName, string methodName)
    {
        if (!File.Exists(build.AssemblyPath))
        {
            return null;
        }

        using var image = new PEReader(File.OpenRead(build.AssemblyPath));
        var reader = image.GetMetadataReader();
        var names = new MetadataNames(reader);
        var handle = reader.TypeDefinitions.FirstOrDefault(type => names.Of(type) == typeFullName.Split('[')[0]);
        if (handle.IsNil)
        {
            return null;
        }

        var type = reader.GetTypeDefinition(handle);
        var declared = type.GetMethods().Select(reader.GetMethodDefinition).Where(method => reader.StringComparer.Equals(method.Name, methodName)).ToList();
        if (declared.Count == 0)
        {
            return type.BaseType.IsNil ? null : Of(BuildDefining(build, reader, type.BaseType), names.Of(type.BaseType), methodName);
        }

        return ShortHash.Of(declared.Concat(Generated(reader, type, $"<{methodName}>"))
            .Where(method => method.RelativeVirtualAddress != 0)
            .Select(method => ShortHash.Of(Instructions(image.GetMethodBody(method.RelativeVirtualAddress).GetILReader(), reader, names)))
            .Order(StringComparer.Ordinal));
    }

    /// <summary>The compiler puts a method's name, in angle brackets, into the name of all that it makes from it.</summary>
    private static IEnumerable<MethodDefinition> Generated(MetadataReader reader, TypeDefinition type, string mark)
    {
        var wholeType = reader.GetString(type.Name).Contains(mark, StringComparison.Ordinal);
        return type.GetMethods().Select(reader.GetMethodDefinition)
            .Where(method => wholeType || reader.GetString(method.Name).Contains(mark, StringComparison.Ordinal))
            .Concat(type.GetNestedTypes().Select(reader.GetTypeDefinition)
                .Where(nested => reader.StringComparer.StartsWith(nested.Name, "<"))
                .SelectMany(nested => Generated(reader, nested, mark)));
    }

    private static Build BuildDefining(Build build, MetadataReader reader, EntityHandle type)
    {
        if (type.Kind == HandleKind.TypeSpecification)
        {
            // GENERICINST, CLASS, then the generic type.
            var signature = reader.GetBlobReader(reader.GetTypeSpecification((TypeSpecificationHandle)type).Signature);
            signature.Offset += 2;
            type = signature.ReadTypeHandle();
        }

        while (type.Kind == HandleKind.TypeReference)
        {
            type = reader.GetTypeReference((TypeReferenceHandle)type).ResolutionScope;
        }

        return type.Kind == HandleKind.AssemblyReference
            ? build with { AssemblyName = reader.GetString(reader.GetAssemblyReference((AssemblyReferenceHandle)type).Name) }
            : build;
    }

    public static IEnumerable<string> Instructions(BlobReader il, MetadataReader reader, MetadataNames names)
    {
        const byte TwoByteCode = 0xFE;
        while (il.RemainingBytes > 0)
        {
            var first = il.ReadByte();
            var code = first == TwoByteCode ? (ushort)((first << 8) | il.ReadByte()) : first;
            yield return $"{code} " + Operands[code] switch
            {
                OperandType.InlineNone => "",
                OperandType.InlineString => reader.GetUserString((UserStringHandle)MetadataTokens.Handle(il.ReadInt32())).ReplaceLineEndings("\n"),
                OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineSig or OperandType.InlineTok or OperandType.InlineType =>
                    Ordinals().Replace(names.Of(MetadataTokens.Handle(il.ReadInt32())), ""),
                OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => Convert.ToHexString(il.ReadBytes(1)),
                OperandType.InlineVar => Convert.ToHexString(il.ReadBytes(2)),
                OperandType.InlineI8 or OperandType.InlineR => Convert.ToHexString(il.ReadBytes(8)),
                OperandType.InlineSwitch => Convert.ToHexString(il.ReadBytes(4 * il.ReadInt32())),
                _ => Convert.ToHexString(il.ReadBytes(4)),
            };
        }
    }

    // Generated names count their neighbours: <>c__DisplayClass3_0, <Parse>b__3_0, <Parse>g__Local|3_0, <>f__AnonymousType2, <1>__Parse.
    [GeneratedRegex(@"(?<=>\w__(DisplayClass|AnonymousType|AnonymousDelegate)?|\|)\d+|(?<=<)\d+(?=>__)")]
    public static partial Regex Ordinals();
}
