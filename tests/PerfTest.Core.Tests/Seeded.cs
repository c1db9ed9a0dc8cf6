using CsCheck;

namespace PerfTest.Tests;

internal static class Seeded
{
    /// <summary>Checks the same inputs on every run. CsCheck's own seed fixes only the first.</summary>
    public static void Sample<T>(Gen<T> inputs, Action<T> check, int count = 2000)
    {
        var random = new PCG(1, 1);
        for (var i = 0; i < count; i++)
        {
            check(inputs.Generate(random, null, out _));
        }
    }
}
