// Holds: Mirror is pure, since it writes only to an object that it has just created.
using SharpProof.Attributes;

public sealed class Point
{
    public int X;
    public int Y;

    public Point(int x, int y)
    {
        X = x;
        Y = y;
    }
}

public static class Reflections
{
    [EnforcePure]
    public static Point Mirror(int x, int y, bool vertically)
    {
        int flippedX = -x;
        int flippedY = -y;
        Point image = new Point(flippedX, y);
        if (vertically)
        {
            image.Y = flippedY;
        }
        return image;
    }
}
