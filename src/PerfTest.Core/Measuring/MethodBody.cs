using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace PerfTest.Measuring;

/// <summary>Turns a test method and its arguments into a body that is called without reflection or boxing.</summary>
internal static class MethodBody
{
    public static bool IsAwaitable(Type type) => type.GetMethod(nameof(Task.GetAwaiter), Type.EmptyTypes) is not null;

    /// <summary>Why the method cannot be measured, or null.</summary>
    public static string? Refusal(MethodInfo method)
    {
        var result = method.ReturnType;
        if (result == typeof(void) && method.IsDefined(typeof(AsyncStateMachineAttribute), inherit: false))
        {
            return $"{method.Name} is async void, so nothing can wait for its end. Return Task instead.";
        }

        if (IsAwaitable(result) && !typeof(Task).IsAssignableFrom(result) && result != typeof(ValueTask) && !IsValueTaskOfT(result))
        {
            return $"{method.Name} returns {result.Name}, which PerfTest cannot await. Return Task or ValueTask instead.";
        }

        return method.GetParameters().Any(parameter => parameter.ParameterType.IsByRef || parameter.ParameterType.IsByRefLike)
            ? $"{method.Name} has a ref, in, out or span parameter, which PerfTest cannot pass. Take it by value, or as an array."
            : null;
    }

    public static Body Create(object? instance, MethodInfo method, object?[] arguments)
    {
        var parameters = method.GetParameters();
        if (parameters.Length != arguments.Length)
        {
            throw new PerfTestException($"{method.Name} takes {parameters.Length} argument(s), but the row has {arguments.Length}.");
        }

        var result = method.ReturnType;
        if (typeof(Task).IsAssignableFrom(result))
        {
            return new TaskBody((Func<Task>)Bind(typeof(Func<Task>), result));
        }

        if (result == typeof(ValueTask))
        {
            return new ValueTaskBody((Func<ValueTask>)Bind(typeof(Func<ValueTask>), result));
        }

        return IsValueTaskOfT(result)
            ? (Body)Activator.CreateInstance(typeof(ValueTaskBody<>).MakeGenericType(result.GenericTypeArguments), Bind(typeof(Func<>).MakeGenericType(result), result))!
            : new ActionBody((Action)Bind(typeof(Action), typeof(void)));

        Delegate Bind(Type delegateType, Type returned) => arguments.Length == 0 && returned == result
            ? method.CreateDelegate(delegateType, method.IsStatic ? null : instance)
            : EmitCall(method, returned).CreateDelegate(delegateType, (object?[])[instance, .. arguments.Select((argument, i) => Fit(argument, parameters[i]))]);
    }

    private static bool IsValueTaskOfT(Type type) => type.IsGenericType && type.GetGenericTypeDefinition() == typeof(ValueTask<>);

    /// <summary>Applies the conversions that <see cref="MethodBase.Invoke(object, object[])"/> would, and frameworks rely on.</summary>
    private static object? Fit(object? argument, ParameterInfo parameter)
    {
        var cell = Array.CreateInstance(parameter.ParameterType, 1);
        try
        {
            var value = argument == Type.Missing ? parameter.DefaultValue : argument;
            cell.SetValue(parameter.ParameterType.IsEnum && value is not null ? Enum.ToObject(parameter.ParameterType, value) : value, 0);
            return cell.GetValue(0);
        }
        catch (Exception exception) when (exception is InvalidCastException or ArgumentException)
        {
            throw new PerfTestException($"The row has a {argument!.GetType().Name} for '{parameter.Name}', which is a {parameter.ParameterType.Name}.");
        }
    }

    private static DynamicMethod EmitCall(MethodInfo method, Type returned)
    {
        var call = new DynamicMethod("Call", returned, [typeof(object[])], typeof(MethodBody).Module, skipVisibility: true);
        var il = call.GetILGenerator();
        var parameters = Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType);
        for (var slot = method.IsStatic ? 1 : 0; slot <= parameters.Length; slot++)
        {
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldc_I4, slot);
            il.Emit(OpCodes.Ldelem_Ref);
            if (slot > 0 && parameters[slot - 1].IsValueType)
            {
                il.Emit(OpCodes.Unbox_Any, parameters[slot - 1]);
            }
        }

        // Through a pointer, so that the method is not inlined here and goes through the JIT's tiers like any other.
        il.Emit(OpCodes.Ldc_I8, (long)method.MethodHandle.GetFunctionPointer());
        il.Emit(OpCodes.Conv_I);
        il.EmitCalli(OpCodes.Calli, method.IsStatic ? CallingConventions.Standard : CallingConventions.HasThis, method.ReturnType, parameters, null);
        if (returned != method.ReturnType)
        {
            if (method.ReturnType.IsValueType || method.ReturnType.IsByRef || method.ReturnType.IsPointer)
            {
                il.Emit(OpCodes.Pop);
            }
            else
            {
                il.Emit(OpCodes.Call, ((Action<object>)Perf.Consume).Method);
            }
        }

        il.Emit(OpCodes.Ret);
        return call;
    }
}
