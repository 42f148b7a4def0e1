using System.Buffers;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Sharpgate.Host;

/// <summary>The pipes to Sharpgate, moved to where a program's own input and output cannot touch them.</summary>
internal sealed class Channel
{
    /// <summary>A reply longer than this is sent in parts, each asked for with an empty line.</summary>
    private const int PartBytes = 4 << 20;

    private readonly StreamReader input;
    private readonly Stream output;
    private readonly ArrayBufferWriter<byte> item = new(), items = new();
    private readonly Utf8JsonWriter json;

    public Channel()
    {
        bool windows = OperatingSystem.IsWindows();
        input = new StreamReader(windows ? Console.OpenStandardInput() : Detach(0, FileAccess.Read), bufferSize: 1 << 16);
        output = windows ? Console.OpenStandardOutput() : Detach(1, FileAccess.Write);
        json = new Utf8JsonWriter(item, new JsonWriterOptions { SkipValidation = true });
        Console.SetIn(TextReader.Null);
        Console.SetOut(TextWriter.Null);
        Console.SetError(TextWriter.Null);
    }

    public string? Receive() => input.ReadLine();

    /// <summary>Adds one JSON value to the reply, or nothing if <paramref name="write"/> throws.</summary>
    public void Add(Action<Utf8JsonWriter> write)
    {
        item.ResetWrittenCount();
        json.Reset();
        write(json);
        json.Flush();
        items.Write(items.WrittenCount == 0 ? [] : ","u8);
        items.Write(item.WrittenSpan);
        if (items.WrittenCount > PartBytes)
        {
            Send("],\"more\":true}\n"u8);
            Receive();
        }
    }

    public void FinishReply() => Send("],\"more\":false}\n"u8);

    private void Send(ReadOnlySpan<byte> ending)
    {
        items.Write(ending);
        output.Write("{\"items\":["u8);
        output.Write(items.WrittenSpan);
        items.ResetWrittenCount();
    }

    private static FileStream Detach(int descriptor, FileAccess access)
    {
        var moved = new SafeFileHandle(dup(descriptor), ownsHandle: true);
        using SafeFileHandle nothing = File.OpenHandle("/dev/null", FileMode.Open, access, FileShare.ReadWrite);
        if (moved.IsInvalid || dup2((int)nothing.DangerousGetHandle(), descriptor) < 0)
        {
            throw new IOException($"cannot move descriptor {descriptor}");
        }
        return new FileStream(moved, access, bufferSize: 0);
    }

    [DllImport("libc")]
    private static extern int dup(int descriptor);

    [DllImport("libc")]
    private static extern int dup2(int from, int to);
}
