// Describes real types in the words that shape.rs uses for ours.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

static class C
{
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance
        | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static Type[] All() => Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "System.*.dll")
        .Select(file => Assembly.Load(Path.GetFileNameWithoutExtension(file)))
        .Append(typeof(SharpProof.Attributes.Contract).Assembly)
        .SelectMany(assembly => assembly.GetExportedTypes()).ToArray();

    // One line for each fact, after the type's name and a tab.
    static string Facts(string names)
    {
        var wanted = names.Split(' ').ToHashSet();
        var types = All().Where(type => wanted.Contains(Name(type)));
        return string.Join("\n", types.SelectMany(type => FactsOf(type).Select(fact => Name(type) + "\t" + fact)));
    }

    static string TakenNames(string namespaces)
    {
        var wanted = namespaces.Split(' ').ToHashSet();
        var extensions = All().Where(type => wanted.Contains(type.Namespace) && type.IsDefined(typeof(ExtensionAttribute), false))
            .SelectMany(type => type.GetMethods()).Where(method => method.IsDefined(typeof(ExtensionAttribute), false));
        Type[] plain =
        [
            typeof(string), typeof(Array), typeof(Enum), typeof(bool), typeof(char), typeof(sbyte), typeof(byte),
            typeof(short), typeof(ushort), typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(float),
            typeof(double), typeof(decimal),
        ];
        var own = plain.SelectMany(type => type.GetMethods()).Where(method => !method.IsStatic && !method.IsSpecialName);
        return string.Join(" ", extensions.Concat(own).Select(method => method.Name));
    }

    static IEnumerable<string> FactsOf(Type type)
    {
        var kind = type.IsEnum ? "Enum" : type.IsValueType ? "Struct" : type.IsInterface ? "Interface" : "Class";
        var isStatic = type.IsAbstract && type.IsSealed;
        yield return $"kind {kind}{Flag(type.IsSealed && !isStatic, " sealed")}{Flag(type.IsAbstract && !isStatic, " abstract")}{Flag(isStatic, " static")}";
        if (type.IsEnum) yield return "base " + Spell(type.GetEnumUnderlyingType());
        else if (type.IsClass && type.BaseType != null) yield return "base " + Spell(type.BaseType);
        foreach (var it in type.GetInterfaces()) yield return "interface " + Spell(it);
        foreach (var it in type.GetNestedTypes()) yield return $"member {it.Name.Split('`')[0]} type";
        foreach (var it in type.GetEvents(Declared).Where(it => IsVisible(it.AddMethod))) yield return $"member {it.Name} event";
        foreach (var it in type.GetFields(Declared).Where(it => it.IsPublic || it.IsFamily || it.IsFamilyOrAssembly))
        {
            yield return $"member {it.Name} field{Flag(it.IsStatic, " static")} {Spell(it.FieldType)}";
        }
        var properties = type.GetProperties(Declared);
        foreach (var it in type.GetMembers(Declared).OfType<MethodBase>().Where(IsVisible))
        {
            var property = properties.FirstOrDefault(p => p.GetMethod == it || p.SetMethod == it);
            var name = property == null ? it.Name : property.GetIndexParameters().Length > 0 ? "this[]" : property.Name;
            var flags = Flag(property != null, " accessor") + Flag(!it.IsPublic, " protected") + Flag(it.IsStatic, " static")
                + Flag(it.IsVirtual && !it.IsFinal && !type.IsSealed, " virtual");
            var generic = it.IsGenericMethod ? string.Join(", ", it.GetGenericArguments().Select(Spell)) : "";
            var result = Spell((it as MethodInfo)?.ReturnType ?? typeof(void));
            yield return $"member {name}{flags} <{generic}>({string.Join(", ", it.GetParameters().Select(Spell))}) {result}";
        }
    }

    static bool IsVisible(MethodBase it) => it.IsPublic || it.IsFamily || it.IsFamilyOrAssembly;
    static string Flag(bool holds, string word) => holds ? word : "";
    static string Name(Type type) => type.FullName.Replace('+', '.');

    static string Spell(ParameterInfo it)
    {
        var passing = !it.ParameterType.IsByRef ? "Value" : it.IsOut ? "Out" : it.IsIn ? "In" : "Ref";
        var isOptional = it.IsOptional || it.IsDefined(typeof(ParamArrayAttribute)) || it.IsDefined(typeof(ParamCollectionAttribute));
        return $"{passing} {Spell(it.ParameterType)} {it.Name}{Flag(isOptional, " optional")}";
    }

    static string Spell(Type type)
    {
        if (type.IsGenericParameter) return type.Name;
        if (type.HasElementType) return Spell(type.GetElementType()) + (type.IsSZArray ? "[]" : type.IsByRef ? "" : "*");
        if (!type.IsGenericType) return Name(type);
        return $"{Name(type.GetGenericTypeDefinition())}<{string.Join(", ", type.GetGenericArguments().Select(Spell))}>";
    }
}
