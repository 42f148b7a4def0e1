using System;
using System.IO;

namespace Snippets;

public class Holder
{
    private readonly MemoryStream buffer = new MemoryStream();

    ~Holder()
    {
    }

    public long Length => buffer.Length;
}

public class Owner : IDisposable
{
    private readonly MemoryStream buffer = new MemoryStream();
    private bool closed;

    public long Length()
    {
        if (closed)
        {
            throw new ObjectDisposedException(GetType().FullName);
        }
        return buffer.Length;
    }

    public void Dispose()
    {
        closed = true;
    }
}
