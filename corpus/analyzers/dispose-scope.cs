using System.IO;

namespace Snippets;

public static class DisposeScopeCases
{
    public static int Leak(string path)
    {
        FileStream file = new FileStream(path, FileMode.Open);
        return file.ReadByte();
    }

    public static int Close(string path)
    {
        using (FileStream file = new FileStream(path, FileMode.Open))
        {
            return file.ReadByte();
        }
    }
}
