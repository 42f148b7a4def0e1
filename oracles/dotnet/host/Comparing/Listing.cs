using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text;

namespace Sharpgate.Host;

/// <summary>
/// An assembly as text, by declaration and with every token resolved. Bytes alone would not do:
/// <c>return "a"</c> and <c>return "b"</c> have the same ones.
/// </summary>
internal sealed class Listing : IDisposable
{
    private static readonly Dictionary<short, OperandType> Operands = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value, code => code.OperandType);

    private readonly PEReader file;

    public Listing(byte[] image)
    {
        Image = image;
        file = new PEReader(new MemoryStream(image));
        Metadata = file.GetMetadataReader();
        Names = new TokenNames(Metadata);
        Entries["assembly"] = Line(Attributes(EntityHandle.AssemblyDefinition), Attributes(EntityHandle.ModuleDefinition));
        foreach (TypeDefinitionHandle type in Metadata.TypeDefinitions)
        {
            Entries[Names.Of(type)] = Type(type);
        }
        foreach (FieldDefinitionHandle handle in Metadata.FieldDefinitions)
        {
            // A field that has data is named after the hash of it.
            FieldDefinition field = Metadata.GetFieldDefinition(handle);
            Entries[Names.Of(handle)] = Line(field.Attributes, field.GetOffset(), Constant(field.GetDefaultValue()), Hex(field.GetMarshallingDescriptor()), Attributes(handle));
        }
        foreach (MethodDefinitionHandle method in Metadata.MethodDefinitions)
        {
            Entries[Names.Of(method)] = Method(method);
            MethodTokens[Names.Of(method)] = MetadataTokens.GetToken(method);
        }
    }

    public byte[] Image { get; }

    public MetadataReader Metadata { get; }

    public TokenNames Names { get; }

    public Dictionary<string, string> Entries { get; } = [];

    public Dictionary<string, int> MethodTokens { get; } = [];

    public void Dispose() => file.Dispose();

    private string Type(TypeDefinitionHandle handle)
    {
        TypeDefinition type = Metadata.GetTypeDefinition(handle);
        var laidOut = type.GetFields().Where(field => (type.Attributes & TypeAttributes.LayoutMask) != 0 && !Metadata.GetFieldDefinition(field).Attributes.HasFlag(FieldAttributes.Static));
        return Line(
            type.Attributes, Names.Of(type.BaseType), type.GetLayout().Size, type.GetLayout().PackingSize, Generics(type.GetGenericParameters()), Attributes(handle),
            Line([.. laidOut.Select(field => Names.Of(field))]),
            Line([.. type.GetInterfaceImplementations().Select(it => Line(Names.Of(Metadata.GetInterfaceImplementation(it).Interface), Attributes(it)))]),
            Set(type.GetMethodImplementations().Select(Metadata.GetMethodImplementation).Select(it => Line(Names.Of(it.MethodBody), Names.Of(it.MethodDeclaration)))),
            Set(type.GetProperties().Select(it => Line(Names.Text(Metadata.GetPropertyDefinition(it).Name), Attributes(it)))),
            Set(type.GetEvents().Select(it => Line(Names.Text(Metadata.GetEventDefinition(it).Name), Attributes(it)))));
    }

    private string Method(MethodDefinitionHandle handle)
    {
        MethodDefinition method = Metadata.GetMethodDefinition(handle);
        MethodImport import = method.GetImport();
        var parameters = method.GetParameters().Select(it => (Handle: it, Value: Metadata.GetParameter(it))).Select(it => Line(
            it.Value.SequenceNumber, Names.Text(it.Value.Name), it.Value.Attributes, Constant(it.Value.GetDefaultValue()), Hex(it.Value.GetMarshallingDescriptor()), Attributes(it.Handle)));
        return Line(
            method.Attributes, method.ImplAttributes, Generics(method.GetGenericParameters()), Attributes(handle), Set(parameters),
            import.Attributes, Names.Text(import.Name), Names.Of(import.Module),
            method.RelativeVirtualAddress == 0 ? "" : Body(file.GetMethodBody(method.RelativeVirtualAddress)));
    }

    private string Body(MethodBodyBlock body)
    {
        var text = new StringBuilder(Line(body.LocalVariablesInitialized, Names.Of(body.LocalSignature)));
        text.AppendJoin("", body.ExceptionRegions.Select(it => Line(it.Kind, it.TryOffset, it.TryLength, it.HandlerOffset, it.HandlerLength, it.FilterOffset, Names.Of(it.CatchType))));
        for (BlobReader il = body.GetILReader(); il.RemainingBytes > 0;)
        {
            byte first = il.ReadByte();
            short code = first == 0xfe ? (short)(0xfe00 | il.ReadByte()) : first;
            text.Append('\n').Append(code).Append(' ').Append(Operands[code] switch
            {
                OperandType.InlineNone => "",
                OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineSig or OperandType.InlineString
                    or OperandType.InlineTok or OperandType.InlineType => Names.Of(il.ReadInt32()),
                OperandType operand => Convert.ToHexString(il.ReadBytes(operand switch
                {
                    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                    OperandType.InlineVar => 2,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    OperandType.InlineSwitch => 4 * il.ReadInt32(),
                    _ => 4,
                })),
            });
        }
        return text.ToString();
    }

    private string Generics(GenericParameterHandleCollection parameters) => Line([.. parameters.Select(handle =>
    {
        GenericParameter parameter = Metadata.GetGenericParameter(handle);
        var constraints = parameter.GetConstraints().Select(it => Names.Of(Metadata.GetGenericParameterConstraint(it).Type));
        return Line(Names.Text(parameter.Name), parameter.Attributes, Set(constraints), Attributes(handle));
    })]);

    private string Attributes(EntityHandle owner) =>
        Set(Metadata.GetCustomAttributes(owner).Select(Metadata.GetCustomAttribute).Select(it => Line(Names.Of(it.Constructor), Hex(it.Value))));

    private string Constant(ConstantHandle constant) =>
        constant.IsNil ? "" : Line(Metadata.GetConstant(constant).TypeCode, Hex(Metadata.GetConstant(constant).Value));

    private string Hex(BlobHandle blob) => Convert.ToHexString(Metadata.GetBlobBytes(blob));

    private static string Set(IEnumerable<string> items) => Line([.. items.Order(StringComparer.Ordinal)]);

    private static string Line(params object[] parts) => $"({string.Join(" | ", parts)})";
}
