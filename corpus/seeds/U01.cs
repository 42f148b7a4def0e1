// Unsupported: an async method. It is claimed not to throw, which holds: a fault goes to the task.
using System.Threading.Tasks;
using SharpProof.Attributes;

public static class Downloads
{
    [DoesNotThrow]
    public static async Task<int> Total(Task<int> pending, int received, int header)
    {
        int body = received - header;
        int overhead = header * 2;
        int rest = await pending;
        return body + overhead + rest;
    }
}
