// Fails: Resize breaks the constructor's [Positive] height when area = 0, side = 1.
using SharpProof.Attributes;

public sealed class Grid
{
    public int Cells;

    public Grid([Positive] int width, [Positive] int height)
    {
        Cells = width * height;
    }
}

public static class Layouts
{
    public static Grid Resize(ushort area, [InRange(1, 100)] int side)
    {
        int width = side;
        int height = area / side;
        return new Grid(width, height);
    }
}
