using System;
using System.Security.Cryptography;

namespace Snippets;

public static class HexCases
{
    public static string Hex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "", StringComparison.Ordinal);

    public static byte[] Hash(byte[] bytes)
    {
        using (SHA256 hasher = SHA256.Create())
        {
            return hasher.ComputeHash(bytes);
        }
    }
}
