namespace PerfTest.Acceptance.Harness;

/// <summary>What one <c>dotnet test</c> printed and reported.</summary>
internal sealed record TestRun(int ExitCode, string Console, string ResultsFolder, IReadOnlyList<TestResult> Results)
{
    /// <summary>The only result of a method, named as <c>Method</c> or <c>Class.Method</c>.</summary>
    public TestResult this[string method] => Only(Rows(method), method);

    /// <summary>The only row of a method whose arguments, as the framework shows them, hold this text.</summary>
    public TestResult this[string method, string row] =>
        Only([.. Rows(method).Where(result => result.Name[(result.Name.IndexOf('(') + 1)..].Contains(row, StringComparison.Ordinal))], $"{method}({row})");

    public IReadOnlyList<TestResult> Rows(string method) =>
        [.. Results.Where(result => result.Method.EndsWith("." + method, StringComparison.Ordinal))];

    private TestResult Only(IReadOnlyList<TestResult> matches, string wanted)
    {
        Assert.True(matches.Count == 1, $"{matches.Count} results for {wanted} among:\n{string.Join('\n', Results.Select(result => $"{result.Method}: {result.Name}"))}\n{Console}");
        return matches[0];
    }
}
