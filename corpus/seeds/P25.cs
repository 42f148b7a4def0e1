// Fails: the override is what runs for wide = true, and it gives 0.
using SharpProof.Attributes;

public class Margin
{
    public virtual int Width() => 1;
}

public class NoMargin : Margin
{
    public override int Width() => 0;
}

public static class Pages
{
    [return: Positive]
    public static int Inset(bool wide)
    {
        Margin none = new NoMargin();
        Margin usual = new Margin();
        return (wide ? none : usual).Width();
    }
}
