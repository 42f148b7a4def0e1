using System.IO;
using System.Runtime.Serialization.Formatters.Binary;

namespace Snippets;

public static class FormatterCases
{
#pragma warning disable SYSLIB0011
    public static object Read(Stream stream)
    {
        BinaryFormatter formatter = new BinaryFormatter();
        return formatter.Deserialize(stream);
    }
}
