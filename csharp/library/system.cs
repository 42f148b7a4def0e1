// Objects, numbers, strings and arrays.

namespace System
{
    using __Models;

    [WholeBut("")]
    public class Object
    {
        public Object();
        public virtual bool Equals(object obj);
        public static bool Equals(object objA, object objB);
        public virtual int GetHashCode();
        public Type GetType();
        protected object MemberwiseClone();
        public static bool ReferenceEquals(object objA, object objB) => objA == objB;
        public virtual string ToString();
    }

    public struct Boolean : IComparable { }
    public struct SByte : IComparable { public const sbyte MinValue = -128, MaxValue = 127; }
    public struct Byte : IComparable { public const byte MinValue = 0, MaxValue = 255; }
    public struct Int16 : IComparable { public const short MinValue = -32768, MaxValue = 32767; }
    public struct UInt16 : IComparable { public const ushort MinValue = 0, MaxValue = 65535; }
    public struct Single : IComparable { }
    public struct Double : IComparable { }
    public struct Decimal : IComparable { }

    // Beyond ASCII, the answers are left open.
    public struct Char : IComparable
    {
        public const char MinValue = (char)0, MaxValue = (char)65535;
        public static bool IsDigit(char c) => c > 127 ? Model.Any<bool>() : c >= '0' && c <= '9';
        public static bool IsLower(char c) => c > 127 ? Model.Any<bool>() : c >= 'a' && c <= 'z';
        public static bool IsUpper(char c) => c > 127 ? Model.Any<bool>() : c >= 'A' && c <= 'Z';
        public static bool IsLetter(char c) => IsLower(c) | IsUpper(c);
        public static bool IsLetterOrDigit(char c) => IsLetter(c) | IsDigit(c);
        public static bool IsWhiteSpace(char c) => c > 127 ? Model.Any<bool>() : c == ' ' || (c >= 9 && c <= 13);
    }

    public struct Int32 : IComparable, IComparable<int>, IEquatable<int>
    {
        public const int MinValue = -2147483648, MaxValue = 2147483647;
        public int CompareTo(int value) => this < value ? -1 : this > value ? 1 : 0;
        public bool Equals(int obj) => this == obj;
    }

    public struct UInt32 : IComparable, IComparable<uint>, IEquatable<uint>
    {
        public const uint MinValue = 0, MaxValue = 4294967295;
        public int CompareTo(uint value) => this < value ? -1 : this > value ? 1 : 0;
        public bool Equals(uint obj) => this == obj;
    }

    public struct Int64 : IComparable, IComparable<long>, IEquatable<long>
    {
        public const long MinValue = -9223372036854775808, MaxValue = 9223372036854775807;
        public int CompareTo(long value) => this < value ? -1 : this > value ? 1 : 0;
        public bool Equals(long obj) => this == obj;
    }

    public struct UInt64 : IComparable, IComparable<ulong>, IEquatable<ulong>
    {
        public const ulong MinValue = 0, MaxValue = 18446744073709551615;
        public int CompareTo(ulong value) => this < value ? -1 : this > value ? 1 : 0;
        public bool Equals(ulong obj) => this == obj;
    }

    [Whole("Pow Sqrt")]
    public static class Math
    {
        public static int Max(int val1, int val2) => val1 >= val2 ? val1 : val2;
        public static int Min(int val1, int val2) => val1 <= val2 ? val1 : val2;
        public static long Max(long val1, long val2) => val1 >= val2 ? val1 : val2;
        public static long Min(long val1, long val2) => val1 <= val2 ? val1 : val2;
        public static uint Max(uint val1, uint val2) => val1 >= val2 ? val1 : val2;
        public static uint Min(uint val1, uint val2) => val1 <= val2 ? val1 : val2;
        public static ulong Max(ulong val1, ulong val2) => val1 >= val2 ? val1 : val2;
        public static ulong Min(ulong val1, ulong val2) => val1 <= val2 ? val1 : val2;
        public static int Sign(int value) => value < 0 ? -1 : value > 0 ? 1 : 0;
        public static int Abs(int value) => value < 0 ? checked(-value) : value;

        public static int Clamp(int value, int min, int max)
        {
            Model.Check<ArgumentException>(min <= max);
            return value < min ? min : value > max ? max : value;
        }

        public static int Sign(long value) => value < 0 ? -1 : value > 0 ? 1 : 0;
        public static long Abs(long value) => value < 0 ? checked(-value) : value;

        public static long Clamp(long value, long min, long max)
        {
            Model.Check<ArgumentException>(min <= max);
            return value < min ? min : value > max ? max : value;
        }

        public static double Abs(double value) => Model.Any<double>();
        public static double Ceiling(double a) => Model.Any<double>();
        public static double Floor(double d) => Model.Any<double>();
        public static double Log(double d) => Model.Any<double>();
        public static double Max(double val1, double val2) => Model.Any<double>();
        public static double Min(double val1, double val2) => Model.Any<double>();
        public static double Pow(double x, double y) => Model.Any<double>();
        public static double Sqrt(double d) => Model.Any<double>();
    }

    public static class Convert
    {
        public static short ToInt16(short value) => checked((short)value);
        public static short ToInt16(int value) => checked((short)value);
        public static short ToInt16(uint value) => checked((short)value);
        public static short ToInt16(long value) => checked((short)value);
        public static int ToInt32(short value) => checked((int)value);
        public static int ToInt32(int value) => checked((int)value);
        public static int ToInt32(uint value) => checked((int)value);
        public static int ToInt32(long value) => checked((int)value);
        public static long ToInt64(short value) => checked((long)value);
        public static long ToInt64(int value) => checked((long)value);
        public static long ToInt64(uint value) => checked((long)value);
        public static long ToInt64(long value) => checked((long)value);
        public static uint ToUInt32(short value) => checked((uint)value);
        public static uint ToUInt32(int value) => checked((uint)value);
        public static uint ToUInt32(uint value) => value;
        public static uint ToUInt32(long value) => checked((uint)value);
        public static string ToString(char value) => Model.AnyText(1);
    }

    [Whole("this[] Insert IsNullOrEmpty IsNullOrWhiteSpace PadLeft PadRight Remove Substring ToCharArray")]
    public sealed class String : IComparable, ICloneable
    {
        public String(char[] value);
        public String(char c, int count);

        static string StringOf(char[] value) => Model.AnyText(value == null ? 0 : value.Length);

        static string StringOf(char c, int count)
        {
            Model.Check<ArgumentOutOfRangeException>(count >= 0);
            return Model.AnyText(count);
        }

        public int Length { get; }
        public static string Concat(string str0, string str1);

        public char this[int index]
        {
            get
            {
                Model.Check<IndexOutOfRangeException>((uint)index < (uint)Length);
                return Model.Load<char>(this, index);
            }
        }

        public static bool IsNullOrEmpty(string value) => value == null || value.Length == 0;

        public static bool IsNullOrWhiteSpace(string value)
        {
            for (int i = 0; value != null && i < value.Length; i++)
            {
                if (!char.IsWhiteSpace(value[i])) return false;
            }
            return true;
        }

        public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');
        public string PadRight(int totalWidth) => PadLeft(totalWidth, ' ');
        public string PadRight(int totalWidth, char paddingChar) => PadLeft(totalWidth, paddingChar);

        public string PadLeft(int totalWidth, char paddingChar)
        {
            Model.Check<ArgumentOutOfRangeException>(totalWidth >= 0);
            return totalWidth <= Length ? this : Model.AnyText(totalWidth);
        }

        public string Insert(int startIndex, string value)
        {
            Model.Check<ArgumentNullException>(value != null);
            Model.Check<ArgumentOutOfRangeException>((uint)startIndex <= (uint)Length);
            return Model.AnyText(Length + value.Length);
        }

        public string Remove(int startIndex) => Substring(0, startIndex);

        public string Remove(int startIndex, int count)
        {
            Model.Check<ArgumentOutOfRangeException>(startIndex >= 0 && count >= 0 && count <= Length - startIndex);
            return Model.AnyText(Length - count);
        }

        public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

        public string Substring(int startIndex, int length)
        {
            Model.Check<ArgumentOutOfRangeException>(startIndex >= 0 && length >= 0 && length <= Length - startIndex);
            return Model.AnyText(length);
        }

        public char[] ToCharArray(int startIndex, int length);

        public char[] ToCharArray()
        {
            if (Length == 0) return Model.NoElements<char>();
            char[] copy = new char[Length];
            for (int i = 0; i < copy.Length; i++) Model.Store<char>(copy, i, Model.Load<char>(this, i));
            return copy;
        }
    }

    [Whole("Clear ClearOf Copy CopyOf Empty Fill IndexOf Resize Reverse")]
    public abstract class Array
    {
        internal Array() { }

        public static T[] Empty<T>();

        public static void Clear(Array array);
        public static void Clear(Array array, int index, int length);

        static void ClearOf<T>(T[] array) => ClearOf<T>(array, 0, array == null ? 0 : array.Length);

        static void ClearOf<T>(T[] array, int index, int length)
        {
            Model.Check<ArgumentNullException>(array != null);
            Model.Check<IndexOutOfRangeException>(index >= 0 && length >= 0 && length <= array.Length - index);
            for (int i = 0; i < length; i++) Model.Store<T>(array, index + i, default(T));
        }

        public static void Copy(Array sourceArray, Array destinationArray, int length);
        public static void Copy(Array sourceArray, Array destinationArray, long length);
        public static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length);
        public static void Copy(Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex, long length);

        static void CopyOf<T>(T[] source, T[] destination, int length) => CopyOf<T>(source, 0, destination, 0, length);

        static void CopyOf<T>(T[] source, int from, T[] destination, int to, int length)
        {
            Model.RequireInvariant<T>();
            Model.Check<ArgumentNullException>(source != null && destination != null);
            Model.Check<ArgumentOutOfRangeException>(length >= 0 && from >= 0);
            Model.Check<ArgumentException>(length <= source.Length - from);
            Model.Check<ArgumentOutOfRangeException>(to >= 0);
            Model.Check<ArgumentException>(length <= destination.Length - to);
            // .NET need not move what is in place already.
            if (source == destination && from == to && length > 0) Model.Unmodelled();
            for (int moved = 0; moved < length; moved++)
            {
                int i = from < to ? length - 1 - moved : moved;
                Model.Store<T>(destination, to + i, Model.Load<T>(source, from + i));
            }
        }

        public static void Fill<T>(T[] array, T value, int startIndex, int count);

        public static void Fill<T>(T[] array, T value)
        {
            Model.Check<ArgumentNullException>(array != null);
            for (int i = 0; i < array.Length; i++) array[i] = value;
        }

        public static int IndexOf(Array array, object value);
        public static int IndexOf(Array array, object value, int startIndex);
        public static int IndexOf(Array array, object value, int startIndex, int count);
        public static int IndexOf<T>(T[] array, T value, int startIndex);
        public static int IndexOf<T>(T[] array, T value, int startIndex, int count);

        public static int IndexOf<T>(T[] array, T value)
        {
            Model.Check<ArgumentNullException>(array != null);
            for (int i = 0; i < array.Length; i++)
            {
                if (Model.IsSame<T>(Model.Load<T>(array, i), value)) return i;
            }
            return -1;
        }

        public static void Reverse(Array array);
        public static void Reverse(Array array, int index, int length);
        public static void Reverse<T>(T[] array) => Reverse<T>(array, 0, array == null ? 0 : array.Length);

        public static void Reverse<T>(T[] array, int index, int length)
        {
            Model.Check<ArgumentNullException>(array != null);
            Model.Check<ArgumentOutOfRangeException>(index >= 0 && length >= 0);
            Model.Check<ArgumentException>(length <= array.Length - index);
            Model.Reverse<T>(array, index, length);
        }

        public static void Resize<T>(ref T[] array, int newSize)
        {
            Model.Check<ArgumentOutOfRangeException>(newSize >= 0);
            T[] old = array;
            if (old != null && old.Length == newSize) return;
            T[] resized = new T[newSize];
            for (int i = 0; old != null && i < old.Length && i < newSize; i++) Model.Store<T>(resized, i, Model.Load<T>(old, i));
            array = resized;
        }
    }
}

namespace System.Linq
{
    public static class Enumerable
    {
        public static Collections.Generic.IEnumerable<TResult> Empty<TResult>();
    }
}
