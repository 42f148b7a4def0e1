using System.Net;
using System.Security.Authentication;

namespace Snippets;

public static class TlsCases
{
    public static void Configure()
    {
        ServicePointManager.SecurityProtocol = SecurityProtocolType.Tls11;
        ServicePointManager.SecurityProtocol = SecurityProtocolType.Tls12;
        ServicePointManager.ServerCertificateValidationCallback = (sender, certificate, chain, errors) => true;
    }

    public static SslProtocols Old() => SslProtocols.Tls;

    public static SslProtocols Pinned() => SslProtocols.Tls12;
}
