using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using PerfTest.Workers;

namespace PerfTest;

/// <summary>
/// Given to a framework in place of the test method, so that the measurement happens exactly where the framework would
/// call the body, with the instance and the arguments that it would use. It looks synchronous, because measuring blocks.
/// </summary>
internal sealed class StandInMethod(MethodInfo method, Worker worker) : MethodInfo
{
    // Frameworks keep all that a test prints in memory, which would count as the body's allocations.
    private readonly (TextWriter Out, TextWriter Error) console = (Console.Out, Console.Error);

    public object? Result { get; init; }

    public Func<object, bool> HidesAttribute { get; init; } = _ => false;

    public override string Name => method.Name;

    public override Type? DeclaringType => method.DeclaringType;

    public override Type? ReflectedType => method.ReflectedType;

    public override Type ReturnType => typeof(void);

    public override MethodAttributes Attributes => method.Attributes;

    public override RuntimeMethodHandle MethodHandle => method.MethodHandle;

    public override ICustomAttributeProvider ReturnTypeCustomAttributes => method.ReturnTypeCustomAttributes;

    public override bool IsGenericMethod => method.IsGenericMethod;

    public override object? Invoke(object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture)
    {
        Console.SetOut(console.Out);
        Console.SetError(console.Error);
        try
        {
            worker.Measure(obj, method, parameters);
            return Result;
        }
        catch (Exception exception)
        {
            throw new TargetInvocationException(exception);
        }
    }

    public override Type[] GetGenericArguments() => method.GetGenericArguments();

    public override MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        method = method.MakeGenericMethod(typeArguments);
        return this;
    }

    public override MethodInfo GetBaseDefinition() => method.GetBaseDefinition();

    public override MethodImplAttributes GetMethodImplementationFlags() => method.GetMethodImplementationFlags();

    public override ParameterInfo[] GetParameters() => method.GetParameters();

    public override bool IsDefined(Type attributeType, bool inherit) => GetCustomAttributes(attributeType, inherit).Length > 0;

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(Attribute), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit)
    {
        var shown = Array.FindAll(method.GetCustomAttributes(attributeType, inherit), attribute => attribute is not AsyncStateMachineAttribute && !HidesAttribute(attribute));
        var typed = (object[])Array.CreateInstance(attributeType, shown.Length);
        shown.CopyTo(typed, 0);
        return typed;
    }
}
