using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;

namespace Sharpgate.Host;

/// <summary>
/// The library members that neither reveal a type's name nor leave anything behind in the process.
/// A member that is missing here only makes its callers slower to compile.
/// </summary>
internal static class InertLibrary
{
    private static readonly HashSet<string> WholeTypes =
    [
        "Boolean", "Char", "SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Single", "Double",
        "Decimal", "Math", "MathF", "BitOperations", "Index", "Range", "IDisposable", "MemoryMarshal", "Unsafe",
    ];

    private static readonly HashSet<string> Members =
    [
        "Object..ctor", "Object.ReferenceEquals", "Object.Equals",
        "String.Empty", "String.get_Length", "String.get_Chars", "String.op_Equality", "String.op_Inequality",
        "String.op_Implicit", "String.Equals", "String.IsNullOrEmpty", "String.Substring", "String.IndexOf",
        "Array.Empty", "Array.get_Length", "Array.Clone", "Array.Copy", "Array.Fill", "Array.Clear",
        "RuntimeHelpers.InitializeArray", "RuntimeHelpers.CreateSpan", "Monitor.Enter", "Monitor.Exit",
    ];

    private static readonly string[] ContainerPrefixes = ["Nullable`", "ValueTuple`", "Span`", "ReadOnlySpan`", "List`", "Func`", "Action"];

    /// <summary>The assembly's references to every other library member.</summary>
    public static IEnumerable<EntityHandle> OtherMembers(MetadataReader metadata)
    {
        var others = metadata.MemberReferences
            .Where(handle => !IsInert(metadata, metadata.GetMemberReference(handle)))
            .Select(handle => (EntityHandle)handle)
            .ToHashSet();
        var instantiations = Enumerable.Range(1, metadata.GetTableRowCount(TableIndex.MethodSpec))
            .Select(MetadataTokens.MethodSpecificationHandle)
            .Where(handle => others.Contains(metadata.GetMethodSpecification(handle).Method))
            .Select(handle => (EntityHandle)handle);
        return others.Concat(instantiations);
    }

    private static bool IsInert(MetadataReader metadata, MemberReference member)
    {
        if (LibraryTypeName(metadata, member.Parent) is not { } type)
        {
            return true;
        }
        string name = metadata.GetString(member.Name);
        if (WholeTypes.Contains(type) || Members.Contains($"{type}.{name}"))
        {
            return true;
        }
        if (type == "String" && name == "Concat")
        {
            // The overloads that take objects or a type argument call ToString on them.
            byte[] signature = metadata.GetBlobBytes(member.Signature);
            return !new SignatureHeader(signature[0]).IsGeneric && !signature.Contains((byte)SignatureTypeCode.Object);
        }
        return name == ".ctor" && (type.EndsWith("Exception") || type.EndsWith("Attribute"))
            || name != "ToString" && ContainerPrefixes.Any(type.StartsWith);
    }

    /// <summary>Null for the program's own types and for arrays.</summary>
    private static string? LibraryTypeName(MetadataReader metadata, EntityHandle type)
    {
        if (type.Kind == HandleKind.TypeSpecification)
        {
            BlobReader signature = metadata.GetBlobReader(metadata.GetTypeSpecification((TypeSpecificationHandle)type).Signature);
            if (signature.ReadSignatureTypeCode() != SignatureTypeCode.GenericTypeInstance)
            {
                return null;
            }
            signature.ReadSignatureTypeCode();
            type = signature.ReadTypeHandle();
        }
        return type.Kind == HandleKind.TypeReference
            ? metadata.GetString(metadata.GetTypeReference((TypeReferenceHandle)type).Name)
            : null;
    }
}
