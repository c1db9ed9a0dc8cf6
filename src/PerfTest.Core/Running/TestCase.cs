using System.Reflection;

namespace PerfTest.Running;

/// <summary>One row of one test method, as an adapter names it.</summary>
/// <param name="Class">The class under which the test runs, which may inherit the method.</param>
/// <param name="Method">The test method.</param>
/// <param name="Row">The row's name from <see cref="RowNames"/>; empty for a test without arguments.</param>
/// <param name="Attribute">The attribute that carries the options.</param>
/// <param name="Adapter">The <see cref="Workers.IWorkerAdapter"/> that brings the test to life in a worker.</param>
internal sealed record TestCase(Type Class, MethodInfo Method, string Row, Attribute Attribute, Type Adapter)
{
    /// <summary>The framework's own timeout. It limits one call of the body, never the whole measurement.</summary>
    public TimeSpan? Timeout { get; init; }

    /// <summary>What the adapter wants to hand to itself in the worker, such as run parameters.</summary>
    public IReadOnlyDictionary<string, string> Settings { get; init; } = new Dictionary<string, string>();

    /// <summary>The arguments of <c>dotnet test</c> that select this method, where the usual filter does not.</summary>
    public string? FilterArguments { get; init; }
}
