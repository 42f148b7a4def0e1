using System.Security.Cryptography;

namespace Snippets;

public static class WeakHashCases
{
    public static byte[] Broken(byte[] bytes) => MD5.HashData(bytes);

    public static byte[] Weak(byte[] bytes) => SHA1.HashData(bytes);

    public static RSA Small() => RSA.Create(1024);

    public static DSA Old() => DSA.Create();
}
