using System.Collections;
using System.Globalization;
using System.Runtime.Loader;
using System.Text.RegularExpressions;

namespace Sharpgate.Host;

/// <summary>Calls each method that two assemblies share, on a few plain inputs, and compares all that can be seen.</summary>
internal sealed class Behaviour(Listing listing, HashSet<string> sharedFields)
{
    private const int Rounds = 8, MostItems = 20, MostDepth = 4;
    private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    private static readonly int[] Numbers = [1, 0, 3, -1, 2];
    private static readonly string?[] Texts = ["a", "", "Ab a", "1", null];

    private sealed record Call(string Method, int Round, bool Returned, string Seen);

    /// <param name="differing">The keys of the declarations that are not alike in both.</param>
    public static (string Kind, string Detail) Compare(Listing before, Listing after, string[] differing)
    {
        string[] shared = [.. before.MethodTokens.Keys.Intersect(after.MethodTokens.Keys).Where(key => !Head(key).Contains('<')).Order(StringComparer.Ordinal)];
        HashSet<string> fields = [.. before.Entries.Keys.Intersect(after.Entries.Keys).Select(Head)];
        List<Call> first = new Behaviour(before, fields).Run(shared);
        if (!first.SequenceEqual(new Behaviour(before, fields).Run(shared)))
        {
            return ("guard", "two runs of the baseline differ");
        }
        foreach ((Call old, Call @new) in first.Zip(new Behaviour(after, fields).Run(shared)))
        {
            if (old != @new)
            {
                return ("differs", $"{Head(old.Method).Replace("::", ".").TrimStart('.')} gives {old.Seen} before, and {@new.Seen} after");
            }
        }
        // A lambda, an iterator or a local function is reached through the method that it is named after.
        bool WasRun(string key) => first.Any(call => call.Returned && (call.Method == key || Regex.Match(Head(key), @"<([\w.]+)>") is { Success: true } owner && Head(call.Method).EndsWith("::" + owner.Groups[1].Value)));
        string[] changed = [.. differing.Where(key => before.MethodTokens.ContainsKey(key) && !Regex.IsMatch(Head(key), @"<>c[^:]*::\."))];
        return changed.Length > 0 && changed.All(WasRun)
            ? ("equal-behaviour", $"{first.Count} calls")
            : ("guard", "the changed code could not be called");
    }

    /// <summary>A member's key without its signature.</summary>
    private static string Head(string key) => key.Split(' ')[0];

    private List<Call> Run(string[] methods)
    {
        var context = new AssemblyLoadContext("behaviour", isCollectible: true);
        var output = new StringWriter();
        Console.SetOut(output);
        try
        {
            Module module = context.LoadFromStream(new MemoryStream(listing.Image)).ManifestModule;
            return [.. methods.SelectMany(key => Enumerable.Range(0, Rounds).Select(round => Invoke(module, key, round, output)))];
        }
        finally
        {
            Console.SetOut(TextWriter.Null);
            context.Unload();
        }
    }

    private Call Invoke(Module module, string key, int round, StringWriter output)
    {
        output.GetStringBuilder().Clear();
        object?[] state = [];
        (bool returned, string result) outcome;
        try
        {
            MethodBase method = module.ResolveMethod(listing.MethodTokens[key])!;
            object?[] arguments = Arguments(method, round, 0);
            object? receiver = method.IsStatic || method.IsConstructor ? null : Make(method.DeclaringType!, round, 0);
            state = [receiver, arguments, method.DeclaringType];
            outcome = (true, Show(method is ConstructorInfo { IsStatic: false } constructor ? constructor.Invoke(arguments) : method.Invoke(receiver, arguments), 0));
        }
        catch (Exception thrown)
        {
            // Messages hold names, which a rewrite may change. What reflection refuses, it refuses on both sides.
            outcome = (false, (thrown is TargetInvocationException ? thrown.InnerException! : thrown).GetType().Name);
        }
        return new Call(key, round, outcome.returned, $"{outcome.result} with {Show(state, 0)}{output}");
    }

    /// <summary>All alike in the first rounds, and unlike in the rest.</summary>
    private static object?[] Arguments(MethodBase method, int round, int depth) =>
        [.. method.GetParameters().Select((it, index) => Make(it.ParameterType, round + (round < Rounds / 2 ? 0 : index), depth))];

    private static object? Make(Type type, int seed, int depth)
    {
        type = type.IsByRef ? type.GetElementType()! : Nullable.GetUnderlyingType(type) ?? type;
        int number = Numbers[seed % Numbers.Length];
        object?[] Items(Type element) => [.. Enumerable.Range(seed, seed % 4).Select(it => Make(element, it, depth + 1))];
        if (type == typeof(string) || type == typeof(object))
        {
            return Texts[seed % Texts.Length];
        }
        if (type.IsEnum)
        {
            return Enum.ToObject(type, Math.Abs(number));
        }
        if (type == typeof(decimal) || (type.IsPrimitive && type != typeof(nint) && type != typeof(nuint)))
        {
            bool isSigned = Type.GetTypeCode(type) is TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64 or TypeCode.Double or TypeCode.Decimal;
            return Convert.ChangeType(isSigned ? number : Math.Abs(number), type, CultureInfo.InvariantCulture);
        }
        if (depth > 1)
        {
            return null;
        }
        if ((type.IsSZArray ? type.GetElementType() : type.GenericTypeArguments is [var only] ? only : null) is { } item
            && (type.IsArray || type.IsAssignableFrom(typeof(List<>).MakeGenericType(item))))
        {
            var array = Array.CreateInstance(item, seed % 4);
            Items(item).CopyTo(array, 0);
            return type.IsArray ? array : Activator.CreateInstance(typeof(List<>).MakeGenericType(item), [array]);
        }
        if (type.GenericTypeArguments is [var key, var value] && type.IsAssignableFrom(typeof(Dictionary<,>).MakeGenericType(key, value)))
        {
            var map = (IDictionary)Activator.CreateInstance(typeof(Dictionary<,>).MakeGenericType(key, value))!;
            Array.ForEach([.. Items(key).OfType<object>()], it => map[it] = Make(value, seed, depth + 1));
            return map;
        }
        // The constructor of a library's type could do anything.
        ConstructorInfo? simplest = type.Assembly.IsCollectible && !type.IsGenericType && !type.IsAbstract && !type.IsSubclassOf(typeof(Delegate))
            ? type.GetConstructors(Declared & ~BindingFlags.Static).OrderBy(it => it.GetParameters().Length).ThenBy(it => it.ToString(), StringComparer.Ordinal).FirstOrDefault()
            : null;
        return simplest?.Invoke(Arguments(simplest, seed, depth + 1)) ?? (type.IsValueType ? System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(type) : null);
    }

    private string Show(object? value, int depth)
    {
        string List(IEnumerable<object?> items) => $"[{string.Join(", ", items.Take(MostItems).Select(item => Show(item, depth + 1)))}]";
        string Fields(Type type, object? owner) => List(type.GetFields(Declared)
            .Where(field => field.IsStatic == (owner is null) && sharedFields.Contains($"{(type.Namespace is null ? "." : "")}{type.FullName}::{field.Name}"))
            .OrderBy(field => field.Name, StringComparer.Ordinal).Select(field => field.GetValue(owner)));
        try
        {
            return value switch
            {
                null => "null",
                Enum member => member.ToString("D"),
                IConvertible plain when !plain.GetType().Assembly.IsCollectible => plain.ToString(CultureInfo.InvariantCulture),
                _ when depth > MostDepth => "...",
                System.Text.StringBuilder text => text.ToString(),
                Type type => type.Assembly.IsCollectible ? Fields(type, null) : type.Name,
                IEnumerable items => List(items.Cast<object?>()),
                _ when value.GetType().Assembly.IsCollectible && value is not Delegate && !value.GetType().IsGenericType => Fields(value.GetType(), value),
                _ when value.GetType().IsValueType => List(value.GetType().GetFields(Declared & ~BindingFlags.Static).Where(field => field.FieldType != typeof(nint)).Select(field => field.GetValue(value))),
                _ => "an object",
            };
        }
        catch (Exception thrown)
        {
            return thrown.GetBaseException().GetType().Name;
        }
    }
}
