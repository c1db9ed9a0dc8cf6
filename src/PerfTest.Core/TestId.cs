namespace PerfTest;

/// <summary>What names a test case in baselines and results, on every machine and in every culture.</summary>
/// <param name="Assembly">The test assembly's simple name.</param>
/// <param name="Framework">The target framework, such as net11.0.</param>
/// <param name="Class">The full name of the class.</param>
/// <param name="Method">The name of the method.</param>
/// <param name="Row">The row's name; empty for a test without arguments.</param>
internal sealed record TestId(string Assembly, string Framework, string Class, string Method, string Row)
{
    public string MethodName => $"{Class}.{Method}";

    public string ShortName => Row.Length == 0 ? Method : $"{Method}({Row})";
}
