using System.Collections.Immutable;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;

namespace Sharpgate.Host;

/// <summary>Spells out what a metadata token stands for, so that nothing depends on the order of the tables.</summary>
internal sealed class TokenNames(MetadataReader metadata) : ISignatureTypeProvider<string, object?>
{
    public string Of(int token) => MetadataTokens.Handle(token) is { Kind: HandleKind.UserString } text
        ? SymbolDisplay.FormatLiteral(metadata.GetUserString((UserStringHandle)text), quote: true)
        : Of(MetadataTokens.EntityHandle(token));

    public string Of(EntityHandle handle)
    {
        switch (handle.IsNil ? default : handle.Kind)
        {
            case HandleKind.TypeDefinition:
                TypeDefinition type = metadata.GetTypeDefinition((TypeDefinitionHandle)handle);
                return $"{(type.IsNested ? Of(type.GetDeclaringType()) + "+" : Text(type.Namespace) + ".")}{Text(type.Name)}";
            case HandleKind.TypeReference:
                TypeReference named = metadata.GetTypeReference((TypeReferenceHandle)handle);
                return $"{Of(named.ResolutionScope)}{Text(named.Namespace)}.{Text(named.Name)}";
            case HandleKind.AssemblyReference:
                return $"[{Text(metadata.GetAssemblyReference((AssemblyReferenceHandle)handle).Name)}]";
            case HandleKind.ModuleReference:
                return Text(metadata.GetModuleReference((ModuleReferenceHandle)handle).Name);
            case HandleKind.TypeSpecification:
                return metadata.GetTypeSpecification((TypeSpecificationHandle)handle).DecodeSignature(this, null);
            case HandleKind.FieldDefinition:
                FieldDefinition field = metadata.GetFieldDefinition((FieldDefinitionHandle)handle);
                return $"{Of(field.GetDeclaringType())}::{Text(field.Name)} {field.DecodeSignature(this, null)}";
            case HandleKind.MethodDefinition:
                MethodDefinition method = metadata.GetMethodDefinition((MethodDefinitionHandle)handle);
                return $"{Of(method.GetDeclaringType())}::{Text(method.Name)} {Of(method.DecodeSignature(this, null))}";
            case HandleKind.MemberReference:
                MemberReference member = metadata.GetMemberReference((MemberReferenceHandle)handle);
                string signature = member.GetKind() == MemberReferenceKind.Field ? member.DecodeFieldSignature(this, null) : Of(member.DecodeMethodSignature(this, null));
                return $"{Of(member.Parent)}::{Text(member.Name)} {signature}";
            case HandleKind.MethodSpecification:
                MethodSpecification generic = metadata.GetMethodSpecification((MethodSpecificationHandle)handle);
                return GetGenericInstantiation(Of(generic.Method), generic.DecodeSignature(this, null));
            case HandleKind.StandaloneSignature:
                StandaloneSignature alone = metadata.GetStandaloneSignature((StandaloneSignatureHandle)handle);
                return alone.GetKind() == StandaloneSignatureKind.Method ? Of(alone.DecodeMethodSignature(this, null)) : string.Join(", ", alone.DecodeLocalSignature(this, null));
            default:
                return "";
        }
    }

    public string Text(StringHandle text) => metadata.GetString(text);

    public static string Of(MethodSignature<string> signature) =>
        $"{signature.Header.RawValue} {signature.GenericParameterCount} {signature.ReturnType}({string.Join(", ", signature.ParameterTypes)})";

    public string GetArrayType(string element, ArrayShape shape) => $"{element}[{shape.Rank}]";

    public string GetByReferenceType(string element) => element + "&";

    public string GetFunctionPointerType(MethodSignature<string> signature) => $"*({Of(signature)})";

    public string GetGenericInstantiation(string generic, ImmutableArray<string> arguments) => $"{generic}<{string.Join(", ", arguments)}>";

    public string GetGenericMethodParameter(object? context, int index) => $"!!{index}";

    public string GetGenericTypeParameter(object? context, int index) => $"!{index}";

    public string GetModifiedType(string modifier, string type, bool isRequired) => $"{type} mod({modifier}, {isRequired})";

    public string GetPinnedType(string element) => element + " pinned";

    public string GetPointerType(string element) => element + "*";

    public string GetPrimitiveType(PrimitiveTypeCode code) => code.ToString();

    public string GetSZArrayType(string element) => element + "[]";

    public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind) => Of(handle);

    public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind) => Of(handle);

    public string GetTypeFromSpecification(MetadataReader reader, object? context, TypeSpecificationHandle handle, byte kind) => Of(handle);
}
