using System.Security.Cryptography.X509Certificates;

namespace Snippets;

public static class CertificatesCases
{
    public static void Trust(X509Certificate2 certificate)
    {
        using (X509Store store = new X509Store(StoreName.Root, StoreLocation.CurrentUser))
        {
            store.Add(certificate);
        }
    }
}
