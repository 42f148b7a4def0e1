using Microsoft.CodeAnalysis.Diagnostics;

namespace Sharpgate.Host;

/// <summary>A unit's settings in a form that holds wherever its sources are copied to.</summary>
internal static class Portable
{
    public static void Write(Utf8JsonWriter json, Unit unit, CSharpCompilation compilation)
    {
        Settings settings = unit.Settings;
        string[] global = Lines(settings.Configuration.GlobalOptions);
        json.WriteStartObject();
        json.WriteArray("arguments", Arguments(unit, compilation), json.WriteStringValue);
        json.WriteArray("libraries", Libraries(settings, compilation), json.WriteStringValue);
        json.WriteArray("global_options", global, json.WriteStringValue);
        json.WriteArray("file_options", compilation.SyntaxTrees.Take(unit.FileCount), tree =>
            json.WriteStringValue(string.Concat(Lines(settings.Configuration.GetOptions(tree)).Except(global).Select(line => line + "\n"))));
        json.WriteEndObject();
    }

    private static string[] Lines(AnalyzerConfigOptions options) =>
        [.. options.Keys.Order(StringComparer.Ordinal).Select(key => $"{key} = {(options.TryGetValue(key, out string? value) ? value : "")}")];

    /// <summary>What the host adds by itself, and <c>csc</c> does not. Our attributes are left out unless they are mentioned.</summary>
    private static IEnumerable<string> Libraries(Settings settings, CSharpCompilation compilation) =>
        compilation.References.Except(settings.OwnReferences).OfType<PortableExecutableReference>().Select(reference => reference.FilePath!)
            .Where(path => !path.EndsWith("SharpProof.Attributes.dll") || compilation.SyntaxTrees.Any(tree => tree.ToString().Contains("SharpProof")));

    private static IEnumerable<string> Arguments(Unit unit, CSharpCompilation compilation)
    {
        Settings settings = unit.Settings;
        CSharpCompilationOptions options = compilation.Options;
        CSharpParseOptions parse = settings.Arguments.ParseOptions;
        bool isLibrary = options.OutputKind == OutputKind.DynamicallyLinkedLibrary;
        static string Reference(PortableExecutableReference it, string alias) =>
            $"-{(it.Properties.EmbedInteropTypes ? "link" : "reference")}:{alias}\"{it.FilePath}\"";
        string?[] switches =
        [
            isLibrary ? "-target:library" : "-target:exe",
            $"-out:\"{compilation.AssemblyName}.{(isLibrary ? "dll" : "exe")}\"",
            options.MainTypeName is { } main ? $"-main:{main}" : null,
            $"-langversion:{parse.SpecifiedLanguageVersion.ToDisplayString()}",
            $"-nullable:{options.NullableContextOptions.ToString().ToLowerInvariant()}",
            options.AllowUnsafe ? "-unsafe+" : "-unsafe-",
            options.CheckOverflow ? "-checked+" : null,
            options.OptimizationLevel == OptimizationLevel.Release ? "-optimize+" : null,
            options.CryptoKeyFile is { } key ? $"-keyfile:\"{Path.GetFullPath(key, settings.Folder)}\"" : null,
            options.PublicSign ? "-publicsign+" : null,
            parse.DocumentationMode == DocumentationMode.None ? null : "-doc:documentation.xml",
            settings.UsesSdkLibraries ? null : "-nostdlib+",
        ];
        return
        [
            .. switches.OfType<string>(),
            .. parse.PreprocessorSymbolNames.Select(symbol => $"-define:{symbol}"),
            .. parse.Features.OrderBy(it => it.Key, StringComparer.Ordinal).Select(it => $"-features:\"{it.Key}={it.Value}\""),
            .. settings.OwnReferences.SelectMany(it => it.Properties.Aliases.Select(alias => alias + "=").DefaultIfEmpty("").Select(alias => Reference(it, alias))),
            .. settings.AdditionalFiles.Select(file => $"-additionalfile:\"{file.Path}\""),
            .. settings.GeneratorPaths.Where(_ => compilation.SyntaxTrees.Length > unit.FileCount).Select(path => $"-analyzer:\"{path}\""),
        ];
    }
}
