using System;
using System.IO;

namespace Snippets;

public sealed class Journal : IDisposable
{
    private readonly StringWriter lines = new();
    private bool closed;

    public void Write(string line)
    {
        if (this.closed)
            throw new ObjectDisposedException(GetType().FullName);
        this.lines.WriteLine(line);
    }

    public void Dispose()
    {
        this.closed = true;
        if (lines != null)
        {
            lines.Dispose();
        }
    }
}
