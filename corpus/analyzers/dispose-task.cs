using System.IO;
using System.Threading.Tasks;

namespace Snippets;

public static class DisposeTaskCases
{
    public static Task Early(string path, Stream target)
    {
        using (FileStream file = File.OpenRead(path))
        {
            return Send(file, target);
        }
    }

    private static Task Send(Stream source, Stream target) => source.CopyToAsync(target);
}
