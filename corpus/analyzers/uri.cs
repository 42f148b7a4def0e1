using System;
using System.Net.Http;
using System.Threading.Tasks;

namespace Snippets;

public static class UriCases
{
    public static string HomeUrl { get; set; }

    public static string GetUrl(string baseUrl) => baseUrl;

    public static Task<string> Fetch(HttpClient client, string address) => client.GetStringAsync(address);
}
