// Holds: the light that follows is always a different one, even for a value that the enum lacks.
using SharpProof.Attributes;

public enum Light : byte { Red = 1, Green = 2, Amber = 4 }

public static class Signals
{
    public static Light Following(Light current, bool hurried)
    {
        Contract.Ensures(Contract.Result<Light>() != current);
        Light afterGreen = hurried ? Light.Red : Light.Amber;
        Light fallback = Light.Red;
        switch (current)
        {
            case Light.Red:
                return Light.Green;
            case Light.Green:
                return afterGreen;
            default:
                return fallback;
        }
    }
}
