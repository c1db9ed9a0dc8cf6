namespace PerfTest.Acceptance.Harness;

/// <summary>One result in a TRX file. The assertions also look for each of their phrases in <see cref="Text"/>.</summary>
/// <param name="Method">The full name of the class and the method, without arguments.</param>
/// <param name="Name">The display name.</param>
/// <param name="Outcome">Passed, Failed or NotExecuted.</param>
/// <param name="Message">The failure message or the skip reason.</param>
/// <param name="StackTrace">Where it failed.</param>
/// <param name="Output">What the test wrote.</param>
/// <param name="Attachments">Full paths of the attached files.</param>
/// <param name="Duration">The wall time.</param>
internal sealed record TestResult(
    string Method, string Name, string Outcome, string Message, string StackTrace, string Output, IReadOnlyList<string> Attachments, TimeSpan Duration)
{
    public string Text => $"{Message}\n{StackTrace}\n{Output}";

    public TestResult Passed(params string[] phrases) => Ended("Passed", phrases);

    public TestResult Failed(params string[] phrases) => Ended("Failed", phrases);

    public TestResult Skipped(params string[] phrases) => Ended("NotExecuted", phrases);

    private TestResult Ended(string outcome, string[] phrases)
    {
        Assert.True(Outcome == outcome, $"{Name} should be {outcome} but is {Outcome}:\n{Text}");
        Assert.All(phrases, phrase => Assert.True(Text.Contains(phrase, StringComparison.OrdinalIgnoreCase), $"{Name} does not say \"{phrase}\":\n{Text}"));
        return this;
    }
}
