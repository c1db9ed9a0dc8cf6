using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;

namespace PerfTest;

/// <summary>Describes a method as MSTest's discovery would, in the "managed name" format of VSTest's RFC 17.</summary>
internal static class ManagedTestCase
{
    public static TestCase For(Type testClass, MethodInfo method)
    {
        var test = new TestCase($"{testClass.FullName}.{method.Name}", new Uri("executor://MSTestAdapter/v4"), testClass.Assembly.Location)
        {
            DisplayName = RunningTest.DisplayName(method, method.GetCustomAttribute<TestMethodAttribute>()),
        };
        var arity = method.IsGenericMethod ? $"`{method.GetGenericArguments().Length}" : "";
        Set("TestCase.ManagedType", testClass.FullName!);
        Set("MSTestDiscoverer.TestClassName", testClass.FullName!);
        Set("TestCase.ManagedMethod", method.Name + arity + List('(', Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType), ')'));
        return test;

        void Set(string id, string value) => test.SetPropertyValue(TestProperty.Find(id) ?? TestProperty.Register(id, id, typeof(string), typeof(TestCase)), value);
    }

    private static string List(char open, Type[] types, char close) =>
        types.Length == 0 ? "" : $"{open}{string.Join(',', Array.ConvertAll(types, Name))}{close}";

    private static string Name(Type type) =>
        type.IsArray ? $"{Name(type.GetElementType()!)}[{new string(',', type.GetArrayRank() - 1)}]"
        : type.IsGenericParameter ? $"!!{type.GenericParameterPosition}"
        : (type.IsGenericType ? type.GetGenericTypeDefinition() : type).FullName + List('<', type.GenericTypeArguments, '>');
}
