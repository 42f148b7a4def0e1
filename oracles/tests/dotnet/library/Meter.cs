// Calls each public method of a class on all combinations of some inputs, and says which of them
// ever changed a field behind an argument, and which allocated. The usings serve that class too.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

static class C
{
    static string Measure(string name)
    {
        var seen = new SortedSet<string>();
        foreach (var method in Named(name).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            var types = method.GetParameters().Select(it => it.ParameterType).ToArray();
            var call = typeof(C).GetMethod("Call" + types.Length, BindingFlags.NonPublic | BindingFlags.Static)
                .MakeGenericMethod(types).CreateDelegate<Func<MethodInfo, object[], long>>();
            // The first pass lets the runtime set itself up.
            for (int pass = 0; pass < 2; pass++)
            {
                for (int choice = 0; choice < 1 << 2 * types.Length; choice++)
                {
                    var arguments = types.Select((type, at) => Input(type, choice >> 2 * at & 3)).ToArray();
                    var before = Dump(arguments);
                    try
                    {
                        if (call(method, arguments) > 0 && pass > 0) seen.Add(method.Name + " allocates");
                    }
                    catch (SystemException) { }
                    if (Dump(arguments) != before) seen.Add(method.Name + " writes");
                }
            }
        }
        return string.Join("\n", seen);
    }

    // Whether the class's constructor allocates anything but the object.
    static bool AllocatesMore(string name)
    {
        var type = Named(name);
        long Second(Action action) => new[] { Allocated(action), Allocated(action) }[1];
        return Second(() => Activator.CreateInstance(type)) > Second(() => System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(type));
    }

    static Type Named(string name) => typeof(C).Assembly.GetTypes().Single(it => it.Name == name);

    static long Call1<A>(MethodInfo method, object[] values)
    {
        var action = method.CreateDelegate<Action<A>>();
        return Allocated(() => action((A)values[0]));
    }

    static long Call2<A, B>(MethodInfo method, object[] values)
    {
        var action = method.CreateDelegate<Action<A, B>>();
        return Allocated(() => action((A)values[0], (B)values[1]));
    }

    static long Allocated(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    // A collection is new, emptied again, or has two or three items.
    static object Input(Type type, int choice)
    {
        var items = Enumerable.Range(1, choice).ToArray();
        if (type == typeof(int)) return choice;
        if (type == typeof(string)) return " a\u2003"[..choice];
        if (type == typeof(int[])) return items;
        if (type == typeof(int[,])) return new int[choice, choice];
        if (type == typeof(List<string>)) return items.Select(it => it.ToString()).ToList();
        var (list, queue, stack, set) = (new List<int>(items), new Queue<int>(items), new Stack<int>(items), new HashSet<int>(items));
        var table = items.ToDictionary(it => it);
        if (choice == 1) _ = (list.Remove(1), queue.Dequeue(), stack.Pop(), set.Remove(1), table.Remove(1));
        return new object[] { list, queue, stack, set, table }.Single(it => it.GetType() == type);
    }

    static string Dump(object value) => value switch
    {
        null or string or int or uint or ulong => $"{value}",
        Array array => $"[{string.Join(",", array.Cast<object>().Select(Dump))}]",
        _ => Dump(value.GetType().GetFields(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance)
            .Select(field => field.GetValue(value)).ToArray()),
    };
}
