using SharpProof.Attributes;

// No run reaches a `return -99`, and no index is out of range.
public static class Loops
{
    public static int Pour([InRange(0, 3000)] int source, int target)
    {
        while (source > 0) { source--; target++; }
        if (source != 0) return -99;
        return target;
    }

    public static int Climb([InRange(0, 5000)] int n)
    {
        int i = 0;
        while (i < n) i++;
        if (i != n) return -99;
        return i;
    }

    public static int ClimbToEqual(int n)
    {
        Contract.Requires(n >= 0 && n != 7);
        int i = 0;
        while (i != n) i++;
        if (i < 0) return -99;
        return i;
    }

    public static int Deal([InRange(0, 5000)] int cards, int pattern)
    {
        int left = 0, right = 0;
        for (int i = 0; i < cards; i++)
        {
            if (((pattern >> i) & 1) == 0) left++; else right++;
        }
        if (left + right != cards) return -99;
        return cards;
    }

    public static int Total(int[] items)
    {
        int sum = 0;
        for (int i = 0; i < items.Length; i++) sum += items[i];
        return sum;
    }

    public static int CheckedTotal(byte[] items)
    {
        Contract.Requires(items.Length <= 1000);
        int sum = 0;
        for (int i = 0; i < items.Length; i++) sum = checked(sum + items[i]);
        if (sum < 0 || sum > 255000) return -99;
        return sum;
    }

    public static int CountDown(int[] items)
    {
        int sum = 0;
        for (int i = items.Length - 1; i >= 0; i--) sum ^= items[i];
        return sum;
    }

    public static int Drain(int[] items)
    {
        int n = items.Length, sum = 0;
        while (n-- > 0) sum ^= items[n];
        return sum;
    }

    public static int AtLeastOnce(int[] items)
    {
        Contract.Requires(items.Length > 0);
        int i = 0;
        do { items[i++] = 0; } while (i < items.Length);
        return i;
    }

    public static void Reverse(int[] items)
    {
        for (int low = 0, high = items.Length - 1; low < high; low++, high--)
        {
            int held = items[low];
            items[low] = items[high];
            items[high] = held;
        }
    }

    public static int[] Mirror(int[] items)
    {
        int[] mirror = new int[items.Length];
        for (int i = 0; i < items.Length; i++) mirror[items.Length - 1 - i] = items[i];
        return mirror;
    }

    public static int Compact(int[] items)
    {
        int kept = 0;
        for (int i = 0; i < items.Length; i++)
        {
            if (items[i] != 0) items[kept++] = items[i];
        }
        if (kept < 0 || kept > items.Length) return -99;
        return kept;
    }

    public static void Bubble(int[] items)
    {
        for (int i = 0; i < items.Length; i++)
        {
            for (int j = 0; j < items.Length - 1 - i; j++)
            {
                if (items[j] > items[j + 1]) { int held = items[j]; items[j] = items[j + 1]; items[j + 1] = held; }
            }
        }
    }

    public static int Triples(int[] items)
    {
        int count = 0;
        for (int i = 0; i < items.Length; i++)
            for (int j = i + 1; j < items.Length; j++)
                for (int k = j + 1; k < items.Length; k++)
                    if (items[i] + items[j] == items[k]) count++;
        return count;
    }

    public static int Search(int[] items, int wanted)
    {
        int low = 0, high = items.Length - 1;
        while (low <= high)
        {
            int middle = low + (high - low) / 2;
            if (items[middle] == wanted) return middle;
            if (items[middle] < wanted) low = middle + 1; else high = middle - 1;
        }
        return -1;
    }

    public static int LowerBound(int[] items, int wanted)
    {
        int low = 0, high = items.Length;
        while (low < high)
        {
            int middle = (int)((uint)(low + high) >> 1);
            if (items[middle] < wanted) low = middle + 1; else high = middle;
        }
        if (low != high || low > items.Length) return -99;
        return low;
    }

    public static void Insertion(int[] items)
    {
        for (int i = 1; i < items.Length; i++)
        {
            int key = items[i], j = i - 1;
            while (j >= 0 && items[j] > key) { items[j + 1] = items[j]; j--; }
            items[j + 1] = key;
        }
    }

    public static void Selection(int[] items)
    {
        for (int i = 0; i < items.Length - 1; i++)
        {
            int least = i;
            for (int j = i + 1; j < items.Length; j++)
            {
                if (items[j] < items[least]) least = j;
            }
            int held = items[i];
            items[i] = items[least];
            items[least] = held;
        }
    }

    public static void Merge(int[] left, int[] right, int[] both)
    {
        Contract.Requires((long)left.Length + right.Length <= both.Length);
        int i = 0, j = 0, k = 0;
        while (i < left.Length && j < right.Length)
        {
            if (left[i] < right[j]) both[k++] = left[i++]; else both[k++] = right[j++];
        }
        while (i < left.Length) both[k++] = left[i++];
    }

    public static int Hundred()
    {
        int i = 0;
        while (i < 100) i += 3;
        if (i < 100 || i > 102) return -99;
        return i;
    }

    public static int Ring(int[] items, int turns)
    {
        Contract.Requires(items.Length > 0);
        int at = 0;
        for (int i = 0; i < turns; i++) { items[at] = i; at = (at + 1) % items.Length; }
        return at;
    }
}
