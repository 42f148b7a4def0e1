using System.Security.Cryptography;

namespace Snippets;

public static class CipherModeCases
{
    public static void Configure(Aes aes)
    {
        aes.Mode = CipherMode.ECB;
    }

    public static ICryptoTransform Given(Aes aes, byte[] key, byte[] vector) => aes.CreateEncryptor(key, vector);
}
