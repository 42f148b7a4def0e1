using System.Reflection.Emit;
using System.Runtime.ExceptionServices;

namespace Sharpgate.Host;

/// <summary>What a by-reference argument refers to: a one-element array, or a static field.</summary>
internal sealed record Variable(Array? Cell, FieldInfo? Static)
{
    public object? Value => Cell is null ? Static!.GetValue(null) : Cell.GetValue(0);

    public static Variable Fresh(Type type, object? value)
    {
        var cell = Array.CreateInstance(type, 1);
        cell.SetValue(value, 0);
        return new Variable(cell, null);
    }
}

/// <summary>A direct call, which passes real references and counts the callee's allocations alone.</summary>
internal static class Thunk
{
    private static readonly MethodInfo AllocatedBytes = typeof(GC).GetMethod(nameof(GC.GetAllocatedBytesForCurrentThread))!;

    public static Type ResultType(MethodBase method)
    {
        Type type = method is MethodInfo ordinary ? ordinary.ReturnType : method.DeclaringType!;
        return type.IsByRef ? type.GetElementType()! : type;
    }

    /// <param name="meter">Its one element receives the bytes allocated by a call that returns.</param>
    /// <param name="dispatches">Whether an override runs in the method's place.</param>
    public static Func<object?> Create(MethodBase method, object? receiver, object?[] arguments, long[] meter, bool dispatches = true)
    {
        var thunk = new DynamicMethod("call", typeof(object), [typeof(object), typeof(object[]), typeof(long[])], restrictedSkipVisibility: true);
        ILGenerator il = thunk.GetILGenerator();
        Type owner = method.DeclaringType!;
        if (receiver is not null)
        {
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(owner.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, owner);
        }
        foreach (ParameterInfo parameter in method.GetParameters())
        {
            LoadArgument(il, parameter, arguments[parameter.Position]);
        }
        LocalBuilder before = il.DeclareLocal(typeof(long));
        il.Emit(OpCodes.Call, AllocatedBytes);
        il.Emit(OpCodes.Stloc, before);
        Type result = ResultType(method);
        if (method is MethodInfo ordinary)
        {
            il.Emit(method.IsStatic || owner.IsValueType || !dispatches ? OpCodes.Call : OpCodes.Callvirt, ordinary);
            if (ordinary.ReturnType.IsByRef)
            {
                il.Emit(OpCodes.Ldobj, result);
            }
        }
        else
        {
            il.Emit(OpCodes.Newobj, (ConstructorInfo)method);
        }
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Ldc_I4_0);
        il.Emit(OpCodes.Call, AllocatedBytes);
        il.Emit(OpCodes.Ldloc, before);
        il.Emit(OpCodes.Sub);
        il.Emit(OpCodes.Stelem_I8);
        if (result == typeof(void))
        {
            il.Emit(OpCodes.Ldnull);
        }
        else if (result.IsValueType)
        {
            il.Emit(OpCodes.Box, result);
        }
        il.Emit(OpCodes.Ret);
        var call = thunk.CreateDelegate<Func<object?, object?[], long[], object?>>();
        object?[] passed = Array.ConvertAll(arguments, argument => argument is Variable variable ? variable.Cell : argument);
        return () => call(receiver, passed, meter);
    }

    public static string MeasureAllocation(Func<object?> invoke, long[] meter)
    {
        bool raised = false;
        void Notice(object? sender, FirstChanceExceptionEventArgs exception) => raised = true;
        AppDomain.CurrentDomain.FirstChanceException += Notice;
        try
        {
            invoke();
        }
        catch (Exception)
        {
            raised = true;
        }
        AppDomain.CurrentDomain.FirstChanceException -= Notice;
        // Raising an exception allocates by itself, and the count cannot tell whose bytes are whose.
        return raised ? "undecided" : meter[0] > 0 ? "allocated" : "nothing";
    }

    private static void LoadArgument(ILGenerator il, ParameterInfo parameter, object? argument)
    {
        if (argument is Variable { Static: { } field })
        {
            il.Emit(OpCodes.Ldsflda, field);
            return;
        }
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldc_I4, parameter.Position);
        il.Emit(OpCodes.Ldelem_Ref);
        if (argument is Variable { Cell: { } cell })
        {
            il.Emit(OpCodes.Castclass, cell.GetType());
            il.Emit(OpCodes.Ldc_I4_0);
            il.Emit(OpCodes.Ldelema, parameter.ParameterType.GetElementType()!);
        }
        else
        {
            il.Emit(OpCodes.Unbox_Any, parameter.ParameterType);
        }
    }
}
