using System.IO;
using System.Threading.Tasks;

namespace Snippets;

public static class DisposeEarlyCases
{
    public static Task Upload(byte[] bytes)
    {
        MemoryStream body = new MemoryStream(bytes);
        Task sending = Send(body);
        body.Dispose();
        return sending;
    }

    public static async Task Awaited(byte[] bytes)
    {
        MemoryStream body = new MemoryStream(bytes);
        Task sending = Send(body);
        await sending.ConfigureAwait(false);
        body.Dispose();
    }

    private static Task Send(Stream body) => body.FlushAsync();
}
