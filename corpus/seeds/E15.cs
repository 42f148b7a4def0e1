// Fails: Padding is claimed not to throw, but label = null with width = 1 is dereferenced.
using SharpProof.Attributes;

public static class Columns
{
    [DoesNotThrow]
    public static int Padding(string label, int width)
    {
        bool hidden = width <= 0;
        int inner = width - 2;
        if (hidden)
        {
            return 0;
        }
        return Spare(inner, label.Length);
    }

    private static int Spare(int room, int used) => room > used ? room - used : 0;
}
