using System;

namespace Snippets;

public class TagAttribute : Attribute
{
    public TagAttribute(string name)
    {
    }
}

public class Trouble : Exception
{
}

[Obsolete]
public class Old_Queue
{
}
