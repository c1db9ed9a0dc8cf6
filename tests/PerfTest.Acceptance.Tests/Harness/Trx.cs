using System.Globalization;
using System.Text.RegularExpressions;
using System.Xml.Linq;

namespace PerfTest.Acceptance.Harness;

internal static partial class Trx
{
    private static readonly XNamespace Schema = "http://microsoft.com/schemas/VisualStudio/TeamTest/2010";

    public static IEnumerable<TestResult> Read(string path)
    {
        var run = XElement.Load(path);
        var methods = run.Descendants(Schema + "UnitTest").ToLookup(test => test.Value("id"), test => MethodName(test.Element(Schema + "TestMethod")!));
        var attachments = Path.Combine(Path.GetDirectoryName(path)!, run.Descendants(Schema + "Deployment").First().Value("runDeploymentRoot"), "In");
        return run.Descendants(Schema + "UnitTestResult").Where(result => result.Element(Schema + "InnerResults") is null).Select(result => new TestResult(
            methods[result.Value("testId")].First(),
            result.Value("testName"),
            result.Value("outcome"),
            result.Text("Message"),
            result.Text("StackTrace"),
            result.Text("StdOut"),
            [.. result.Descendants(Schema + "ResultFile").Select(file => Path.Combine(attachments, result.Value("relativeResultsDirectory"), file.Value("path")))],
            TimeSpan.TryParse(result.Value("duration"), CultureInfo.InvariantCulture, out var duration) ? duration : TimeSpan.Zero));
    }

    // Runners differ in whether the name repeats the class, and in whether either has arguments.
    private static string MethodName(XElement method) =>
        $"{Arguments().Replace(method.Value("className"), "")}.{Arguments().Replace(method.Value("name"), "").Split('.')[^1]}";

    private static string Value(this XElement element, string attribute) => element.Attribute(attribute)?.Value ?? "";

    private static string Text(this XElement result, string name) => string.Join('\n', result.Descendants(Schema + name).Select(element => element.Value));

    [GeneratedRegex(@"<.*?>| ?\(.*\)", RegexOptions.Singleline)]
    private static partial Regex Arguments();
}
