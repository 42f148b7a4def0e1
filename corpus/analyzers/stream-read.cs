using System.IO;

namespace Snippets;

public static class StreamReadCases
{
    public static void Header(Stream stream, byte[] header)
    {
        stream.Read(header, 0, 16);
    }

    public static int Some(Stream stream, byte[] header) => stream.Read(header, 0, 16);
}
