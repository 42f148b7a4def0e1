using System;

namespace Snippets;

public static class ThrowArgumentsCases
{
    public static void Swapped(int size) => throw new ArgumentException("size", "It is too large.");

    public static void Right(int size) => throw new ArgumentException("It is too large.", nameof(size));

    public static void Spelled(int size) => throw new ArgumentOutOfRangeException("size", "It is too large.");

    public static void Vague() => throw new Exception();
}
