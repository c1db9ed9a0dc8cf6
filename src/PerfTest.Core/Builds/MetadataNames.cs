using System.Collections.Immutable;
using System.Reflection.Metadata;

namespace PerfTest.Builds;

/// <summary>Names what a metadata token stands for, without the row numbers that any edit shifts.</summary>
internal sealed class MetadataNames(MetadataReader metadata) : ISignatureTypeProvider<string, object?>
{
    public string Of(Handle handle)
    {
        switch (handle.Kind)
        {
            case HandleKind.TypeDefinition:
                var defined = metadata.GetTypeDefinition((TypeDefinitionHandle)handle);
                return TypeName(defined.IsNested ? Of(defined.GetDeclaringType()) : null, defined.Namespace, defined.Name);
            case HandleKind.TypeReference:
                var referenced = metadata.GetTypeReference((TypeReferenceHandle)handle);
                return TypeName(referenced.ResolutionScope.Kind == HandleKind.TypeReference ? Of(referenced.ResolutionScope) : null, referenced.Namespace, referenced.Name);
            case HandleKind.TypeSpecification:
                return metadata.GetTypeSpecification((TypeSpecificationHandle)handle).DecodeSignature(this, null);
            case HandleKind.FieldDefinition:
                var field = metadata.GetFieldDefinition((FieldDefinitionHandle)handle);
                return Member(field.GetDeclaringType(), field.Name);
            case HandleKind.MethodDefinition:
                var method = metadata.GetMethodDefinition((MethodDefinitionHandle)handle);
                return Member(method.GetDeclaringType(), method.Name) + GetFunctionPointerType(method.DecodeSignature(this, null));
            case HandleKind.MemberReference:
                var member = metadata.GetMemberReference((MemberReferenceHandle)handle);
                return Member(member.Parent, member.Name)
                    + (member.GetKind() == MemberReferenceKind.Method ? GetFunctionPointerType(member.DecodeMethodSignature(this, null)) : "");
            case HandleKind.MethodSpecification:
                var generic = metadata.GetMethodSpecification((MethodSpecificationHandle)handle);
                return GetGenericInstantiation(Of(generic.Method), generic.DecodeSignature(this, null));
            default:
                return handle.Kind.ToString();
        }
    }

    public string GetArrayType(string elementType, ArrayShape shape) => $"{elementType}[{shape.Rank}]";

    public string GetByReferenceType(string elementType) => elementType + "&";

    public string GetFunctionPointerType(MethodSignature<string> signature) => $"({string.Join(',', signature.ParameterTypes)})";

    public string GetGenericInstantiation(string genericType, ImmutableArray<string> typeArguments) => $"{genericType}[{string.Join(',', typeArguments)}]";

    public string GetGenericMethodParameter(object? genericContext, int index) => $"!!{index}";

    public string GetGenericTypeParameter(object? genericContext, int index) => $"!{index}";

    public string GetModifiedType(string modifier, string unmodifiedType, bool isRequired) => unmodifiedType;

    public string GetPinnedType(string elementType) => elementType;

    public string GetPointerType(string elementType) => elementType + "*";

    public string GetPrimitiveType(PrimitiveTypeCode typeCode) => typeCode.ToString();

    public string GetSZArrayType(string elementType) => elementType + "[]";

    public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte rawTypeKind) => Of(handle);

    public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte rawTypeKind) => Of(handle);

    public string GetTypeFromSpecification(MetadataReader reader, object? genericContext, TypeSpecificationHandle handle, byte rawTypeKind) => Of(handle);

    private string Member(EntityHandle owner, StringHandle name) => $"{Of(owner)}::{metadata.GetString(name)}";

    private string TypeName(string? outer, StringHandle space, StringHandle name) =>
        (outer is not null ? outer + "+" : space.IsNil ? "" : metadata.GetString(space) + ".") + metadata.GetString(name);
}
