using System;

namespace Snippets;

public interface Marker
{
}

public abstract class Tool
{
    public Tool()
    {
        Prepare();
    }

    public abstract void Prepare();

    public class Part
    {
    }
}

public class Helpers<T>
{
    public static T None() => default(T);
}

internal class Spare
{
}
