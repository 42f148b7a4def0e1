// A starter seed: inheritance, properties, patterns and arithmetic.
using System;

public abstract class Shape
{
    public abstract double Area { get; }

    public static string Describe(Shape shape)
    {
        if (shape is Circle circle && circle.Radius == 0)
        {
            return "a point";
        }
        return shape == null ? "nothing" : Size(shape.Area, 100);
    }

    private static string Size(double area, double limit) => area > limit ? "large" : "small";
}

public sealed class Circle : Shape
{
    public Circle(double radius)
    {
        Radius = radius;
    }

    public double Radius { get; }

    public override double Area => Math.PI * Math.Pow(Radius, 2);
}
