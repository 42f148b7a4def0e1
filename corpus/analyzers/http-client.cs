using System.Net.Http;

namespace Snippets;

public static class HttpClientCases
{
    public static HttpClient Trusting()
    {
        HttpClientHandler handler = new HttpClientHandler();
        handler.CheckCertificateRevocationList = false;
        handler.MaxResponseHeadersLength = 65536;
        return new HttpClient(handler, true);
    }
}
