using System.Security.Cryptography;

namespace Snippets;

public static class CipherKeyCases
{
    public static ICryptoTransform Baked(Aes aes, byte[] vector)
    {
        byte[] key = new byte[] { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 };
        return aes.CreateEncryptor(key, vector);
    }
}
