using System.Data;
using System.IO;
using System.Xml;
using System.Xml.Schema;
using System.Xml.Serialization;
using System.Xml.XPath;

namespace Snippets;

public static class XmlReadingCases
{
    public static void Table(DataSet set, Stream stream) => set.ReadXml(stream);

    public static object Thing(XmlSerializer serializer, Stream stream) => serializer.Deserialize(stream);

    public static XmlSchema Schema(Stream stream) => XmlSchema.Read(stream, null);

    public static XPathDocument Paths(Stream stream) => new XPathDocument(stream);

    public static void Load(XmlDocument document, string path) => document.Load(path);
}
