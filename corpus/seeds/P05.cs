// Holds: ToUpper never returns a lower-case ASCII letter.
using SharpProof.Attributes;

public static class Ascii
{
    public static char ToUpper(char letter)
    {
        Contract.Ensures(Contract.Result<char>() < 'a' || Contract.Result<char>() > 'z');
        bool lower = letter >= 'a' && letter <= 'z';
        int distance = 'a' - 'A';
        if (lower)
        {
            return (char)(letter - distance);
        }
        return letter;
    }
}
