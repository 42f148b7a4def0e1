using System;
using System.Collections.Generic;

namespace Snippets;

public class Ledger
{
    public int total;

    public static int Count = 0;

    public static readonly int Limit = 10;

    private int unused;

    public List<int> Entries { get; set; }

    public int[] Totals { get; }

    public int Secret { set { total = value; } }

    public int GetBalance() => total;

    public int Twice(int amount, int ignored) => amount * 2;
}
