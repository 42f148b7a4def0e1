using System.Security.Cryptography;

namespace Snippets;

public static class KeyDerivationCases
{
    public static byte[] Quick(string password, byte[] salt)
    {
        using (Rfc2898DeriveBytes derivation = new Rfc2898DeriveBytes(password, salt, 1000))
        {
            return derivation.GetBytes(32);
        }
    }
}
