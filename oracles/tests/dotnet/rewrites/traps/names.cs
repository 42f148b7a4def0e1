// Lookup: hiding, imports, and names that cannot be written.
using System;
using System.Collections.Generic;
using System.Text;
using Numbers = System.Collections.Generic.List<int>;

namespace Shop
{
    enum Colour { Red, Green }
    interface ISized { int Size(); }
    static class Limits { public const int Most = 3; public static int Encoding => 1; }
    static class Tools { public static int Abs(int n) => -1; public static int Max(int a, int b) => -1; }
    [Obsolete("gone", true)] class Gone { }

    class Vault
    {
        private class Secret { public int Size = 4; }
        protected class Shared { public int Size = 5; }
        public static int Open() { var secret = new Secret(); Secret same = secret; return same.Size; }
    }

    class Item<T> : Vault, ISized
    {
        public class Part { public T Value; }
        int count = 1;
        Colour Colour = Colour.Green;
        int field = 2;
        Func<int> make = () => 6;
        public int Size { get; set; }
        int Stored => this.field;
        int ISized.Size() => Size;
        string Show(long n) => "instance";
        static string Show(int n) => "static";
        static int Min(int a, int b) => -2;
        Part Hold(T value) => new Part { Value = value };

#pragma warning disable CS0693
        int Hide<T>(Item<T> other) { var part = Hold(default); return part.Value == null ? 1 : 0; }

        public string Describe(int count)
        {
            var copy = new Item<T> { Size = Size + 1, count = count };
            Shared shared = new Shared();
            string text = this.Show(1) + Show(2) + (this.count + count) + Colour + Colour.Red + copy.Size + shared.Size + this.Stored;
            bool matches = copy is { Size: 1, count: > 0 };
            return text + matches + (this.make)() + Math.Min(1, 2) + Hide(copy) + nameof(Size) + new { Size }.Size + typeof(List<>).Name;
        }
    }
}

class @await { public System.Runtime.CompilerServices.TaskAwaiter GetAwaiter() => default; }

class Probe : Logged
{
    static async void Never(@await task) { await task; }
    [ThreadStatic] static int slot;

    public static string Run()
    {
        Say(new Shop.Item<string>().Describe(3));
        Say(Shop.Vault.Open() + Shop.Limits.Most + Encoding.UTF8.GetByteCount("a") + slot);
        Say(Math.Abs(-1) + Shop.Tools.Abs(1) + Math.Max(1, 2));
        Numbers numbers = new Numbers { 1 };
        var map = new Dictionary<string, (int Low, int High)> { ["a"] = (1, 2) };
        Say($"{Math.Sign(numbers[0])}{map["a"].High}{string.IsNullOrEmpty(null)}{DayOfWeek.Monday:D}");
        switch (Shop.Colour.Green) { case Shop.Colour.Green: Say("green"); break; }
        return Said();
    }
}
