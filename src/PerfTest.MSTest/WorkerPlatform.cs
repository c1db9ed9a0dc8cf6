using System.Security;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;
using PerfTest.Workers;
using TestResult = Microsoft.VisualStudio.TestPlatform.ObjectModel.TestResult;

namespace PerfTest;

/// <summary>The little of a test platform that MSTest's executor needs in a worker.</summary>
internal sealed class WorkerPlatform(Worker worker) : IRunContext, IRunSettings, IFrameworkHandle
{
    // Without parameters there are no settings, which spares every launch the XML parser.
    public IRunSettings? RunSettings => worker.Job.Settings.Count > 0 ? this : null;

    public string SettingsXml => $"<RunSettings><TestRunParameters>{string.Concat(worker.Job.Settings.Select(Parameter))}</TestRunParameters></RunSettings>";

    public bool KeepAlive => false;

    public bool InIsolation => true;

    public bool IsDataCollectionEnabled => false;

    public bool IsBeingDebugged => false;

    public string? TestRunDirectory => null;

    public string? SolutionDirectory => null;

    public bool EnableShutdownAfterTestRun { get; set; }

    /// <summary>Failures of class and assembly initialisation and clean-up arrive here.</summary>
    public void RecordResult(TestResult testResult)
    {
        if (testResult.Outcome == TestOutcome.Failed)
        {
            worker.Fail($"{testResult.ErrorMessage}", testResult.ErrorStackTrace);
        }
    }

    public void SendMessage(TestMessageLevel testMessageLevel, string message) => Console.Error.WriteLine(message);

    public ITestCaseFilterExpression? GetTestCaseFilter(IEnumerable<string>? supportedProperties, Func<string, TestProperty?> propertyProvider) => null;

    public ISettingsProvider? GetSettings(string? settingsName) => null;

    public int LaunchProcessWithDebuggerAttached(string filePath, string? workingDirectory, string? arguments, IDictionary<string, string?>? environmentVariables) =>
        throw new NotSupportedException();

    public void RecordStart(TestCase testCase)
    {
    }

    public void RecordEnd(TestCase testCase, TestOutcome outcome)
    {
    }

    public void RecordAttachments(IList<AttachmentSet> attachmentSets)
    {
    }

    private static string Parameter(KeyValuePair<string, string> entry) =>
        $"""<Parameter name="{SecurityElement.Escape(entry.Key)}" value="{SecurityElement.Escape(entry.Value)}" />""";
}
