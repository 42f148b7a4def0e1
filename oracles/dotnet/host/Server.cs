using System.Runtime.Loader;
using System.Threading;

namespace Sharpgate.Host;

/// <summary>
/// Answers each line of JSON with another. The other end is <c>oracles/src/dotnet/host.rs</c>.
/// </summary>
internal static class Server
{
    // Fixed, so that how deep a program may recurse does not depend on the user's shell.
    public const int StackBytes = 8 << 20;

    /// <param name="arguments">The folder of Roslyn, that of the reference assemblies, and the progress file.</param>
    private static void Main(string[] arguments)
    {
        // Main mentions no Roslyn type, because compiling it would load Roslyn before this runs.
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string path = Path.Combine(arguments[0], name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        new Thread(() => Serve(arguments[1], arguments[2]), StackBytes).Start();
    }

    private static void Serve(string referenceFolder, string progressFile)
    {
        var channel = new Channel();
        var watchdog = new Watchdog(progressFile);
        var compiler = new Lazy<Compiler>(() => new Compiler(referenceFolder));
        var runner = new Lazy<Runner>(() => new Runner(compiler.Value, channel, watchdog));
        var analyst = new Analyst(referenceFolder, channel, watchdog);
        Confirmer? confirmer = null;
        while (channel.Receive() is { } line)
        {
            using var document = JsonDocument.Parse(line, new JsonDocumentOptions { MaxDepth = int.MaxValue });
            watchdog.BeginRequest(document.RootElement.GetProperty("limits"));
            JsonProperty request = document.RootElement.GetProperty("request").Variant();
            switch (request.Name)
            {
                case "usage":
                    channel.Add(WriteUsage);
                    break;
                case "run":
                    runner.Value.Run(request.Value);
                    break;
                case "facts":
                    FactsRequest.Answer(request.Value, compiler.Value, channel);
                    break;
                case "analyst":
                    analyst.Answer(request.Value.Variant());
                    break;
                case "open":
                    confirmer = new Confirmer(request.Value, compiler.Value);
                    confirmer.Errors.ToList().ForEach(error => channel.Add(json => json.WriteStringValue(error)));
                    break;
                case "confirm":
                    confirmer!.Run(request.Value, channel, watchdog);
                    break;
                default:
                    throw new InvalidDataException($"unknown request {request.Name}");
            }
            watchdog.EndRequest();
            channel.FinishReply();
        }
        // A program may have left a foreground thread running.
        Environment.Exit(0);
    }

    private static void WriteUsage(Utf8JsonWriter json)
    {
        json.WriteStartArray();
        json.WriteNumberValue((long)Environment.CpuUsage.TotalTime.TotalMicroseconds);
        json.WriteNumberValue(Environment.WorkingSet);
        json.WriteEndArray();
    }
}
