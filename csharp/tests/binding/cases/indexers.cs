class Table
{
    public byte this[int at] => 0;
    public long this[long at] => 0;
    public string this[string key, params int[] rest] => key;
    protected bool this[bool flag] => flag;
    public int Length => 0;
    public char Slice(int start, int length) => 'a';
}

class Derived : Table
{
    public short this[double at] => 0;

    void Inside()
    {
        _ = this[true]; //: bool
    }
}

class WriteOnly : Table { public new sbyte this[int at] { set { } } }
class Wrapper<T> { public T this[T key] => key; }

class Uses
{
    void All(Table table, Derived derived, WriteOnly writeOnly, Wrapper<uint> wrapper, uint count)
    {
        _ = table[1]; //: byte
        _ = table[count]; //: long
        _ = table["a", 1, 2]; //: string
        _ = derived[1]; //: short
        _ = wrapper[count]; //: uint
        _ = writeOnly[1] = 2; //: ?
        _ = table[0..1]; //: ?
    }
}
