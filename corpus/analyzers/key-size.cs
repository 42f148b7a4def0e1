using System.Security.Cryptography;

namespace Snippets;

public static class KeySizeCases
{
    public static RSA Small() => new RSACryptoServiceProvider(1024, null);

    public static RSA Large() => new RSACryptoServiceProvider(4096, null);

    public static object Named() => CryptoConfig.CreateFromName("RSA", 1024);
}
