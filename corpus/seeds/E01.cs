// Holds: Area is pure, since it and its callee only compute on their arguments.
using SharpProof.Attributes;

public static class Rectangles
{
    [EnforcePure]
    public static int Area(int left, int top, int right, int bottom)
    {
        int width = Distance(left, right);
        int height = Distance(top, bottom);
        int columns = width + 1;
        int rows = height + 1;
        return columns * rows;
    }

    private static int Distance(int start, int end) => start < end ? end - start : start - end;
}
