using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Snippets;

public static class StreamAsyncCases
{
    public static async Task Save(Stream stream, byte[] bytes, CancellationToken token)
    {
        await stream.WriteAsync(bytes, 0, bytes.Length).ConfigureAwait(false);
        stream.Flush();
    }

    public static async Task<bool> Done(StreamReader reader)
    {
        await Task.Delay(1);
        return reader.EndOfStream;
    }
}
