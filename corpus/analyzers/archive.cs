using System.IO.Compression;

namespace Snippets;

public static class ArchiveCases
{
    public static void Unpack(ZipArchiveEntry entry)
    {
        entry.ExtractToFile(entry.FullName, true);
    }
}
