using System.Reflection;
using MethodBody = PerfTest.Measuring.MethodBody;

namespace PerfTest.Workers;

/// <summary>Finds a test's methods by name, in any build.</summary>
internal static class Methods
{
    public static string SignatureOf(MethodInfo method) => string.Join(',', Array.ConvertAll(
        (method.IsGenericMethod ? method.GetGenericMethodDefinition() : method).GetParameters(),
        parameter => parameter.ParameterType.ToString()));

    public static MethodInfo? Find(Type testClass, string name, string signature)
    {
        var named = Named(testClass, name);
        return named.Length == 1 ? named[0] : Array.Find(named, method => SignatureOf(method) == signature);
    }

    /// <summary>The method that <c>RelativeTo</c> names, which must be callable in the test's place.</summary>
    public static MethodInfo Twin(Type testClass, string name, MethodInfo test)
    {
        var named = Named(testClass, name);
        var twin = Array.Find(named, method => !method.IsGenericMethodDefinition && SignatureOf(method) == SignatureOf(test));
        var problem = name == test.Name ? "names the test itself."
            : named.Length == 0 ? $"names no method of {testClass.Name}."
            : twin is null ? $"names a method that is generic or does not have the parameters of {test.Name}."
            : test.IsStatic && !twin.IsStatic ? $"names an instance method, but {test.Name} is static."
            : MethodBody.Refusal(twin) is { } refusal ? "cannot be measured. " + refusal
            : null;
        return problem is null ? twin! : throw new PerfTestException($"RelativeTo = \"{name}\" {problem}");
    }

    private static MethodInfo[] Named(Type testClass, string name) => Array.FindAll(
        testClass.GetMethods(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.FlattenHierarchy),
        method => method.Name == name);
}
