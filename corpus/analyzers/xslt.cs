using System.Xml;
using System.Xml.Xsl;

namespace Snippets;

public static class XsltCases
{
    public static void Load(XslCompiledTransform transform, XmlReader sheet)
    {
        XsltSettings settings = new XsltSettings(true, true);
        transform.Load(sheet, settings, new XmlUrlResolver());
    }
}
