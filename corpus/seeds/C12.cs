// Fails: the switch has no case for Mode.Append, so mode = Mode.Append passes a null verb.
using SharpProof.Attributes;

public enum Mode { Read, Write, Append }

public static class Requests
{
    public static int Send([NotNull] string verb, int retries) => verb.Length + retries;

    public static int Open(Mode mode)
    {
        Contract.Requires(mode >= Mode.Read && mode <= Mode.Append);
        string verb = null;
        int retries = 3;
        switch (mode)
        {
            case Mode.Read:
                verb = "GET";
                break;
            case Mode.Write:
                verb = "PUT";
                break;
        }
        return Send(verb, retries);
    }
}
