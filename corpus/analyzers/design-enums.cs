using System;

namespace Snippets;

public enum Colors : byte
{
    Red = 1,
    Green = 2,
    Blue = 4,
    Reserved = 8,
}

[Flags]
public enum Option
{
    OptionNothing = 0,
    OptionFirst = 1,
    OptionAgain = 1,
    OptionOdd = 6,
}
