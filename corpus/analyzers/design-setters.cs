using System;

namespace Snippets;

public sealed class Dial
{
    [ThreadStatic]
    private static int turns = 1;

    [ThreadStatic]
    private int clicks;

    private static readonly string Label;

    static Dial()
    {
        Label = "dial";
    }

    protected int Angle { get; set; }

    public int Level
    {
        get { return clicks + turns + Label.Length; }
        set { Level = value; }
    }

    public void Reset()
    {
        Angle = Angle;
    }
}
