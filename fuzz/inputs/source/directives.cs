#define LOCAL
#nullable enable
#region Numbers
class C
{
#if (DEFINED && !MISSING) || LOCAL == false
    static int M(int x) => x + 0x1_F; // one
#elif MISSING
    not C# at all "
#else
    /* two */
#endif
#pragma warning disable CS0168
#line 40 "other.cs"
}
#endregion
