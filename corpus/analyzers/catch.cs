using System;

namespace Snippets;

public static class CatchCases
{
    public static void Run(Action work)
    {
        try
        {
            work();
        }
        catch (InvalidOperationException error)
        {
            throw error;
        }
        catch (Exception)
        {
        }
        finally
        {
            throw new InvalidOperationException();
        }
    }
}
