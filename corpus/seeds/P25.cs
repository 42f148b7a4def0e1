// Fails: the override is what runs for columns = 81, and it gives 0.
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
    public static int Inset(int columns)
    {
        Margin none = new NoMargin();
        Margin usual = new Margin();
        return (columns > 80 ? none : usual).Width();
    }
}
