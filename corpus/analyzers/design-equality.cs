using System;

namespace Snippets;

public struct Point
{
    public int X { get; set; }

    public static Point operator +(Point a, Point b) => new Point { X = a.X + b.X };
}

public class Rank : IComparable<Rank>, IEquatable<Rank>
{
    public int CompareTo(Rank other) => 0;

    public bool Equals(Rank that) => true;

    public override string ToString() => throw new InvalidOperationException();
}

public struct Size
{
    public override bool Equals(object obj) => obj is Size;

    public override int GetHashCode() => 0;
}
