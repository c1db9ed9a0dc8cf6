using Microsoft.Testing.Platform.Extensions.Messages;
using Microsoft.Testing.Platform.Extensions.OutputDevice;
using Microsoft.Testing.Platform.Extensions.TestHost;
using Microsoft.Testing.Platform.Messages;
using Microsoft.Testing.Platform.OutputDevice;
using Microsoft.Testing.Platform.Services;

namespace PerfTest.TestingPlatform;

/// <summary>
/// Shows the summary when the session ends. <c>dotnet test</c> drops an extension's text but lists its files, so the report
/// and every rewritten baseline are also published as artifacts.
/// </summary>
internal sealed class SummaryExtension(IOutputDevice output, IMessageBus bus) : ITestSessionLifetimeHandler, IDataProducer, IOutputDeviceDataProducer
{
    public string Uid => "PerfTest.Summary";

    public string Version => "1.0.0";

    public string DisplayName => "PerfTest";

    public string Description => "The summary of the performance tests.";

    public Type[] DataTypesProduced => [typeof(SessionFileArtifact)];

    public Task<bool> IsEnabledAsync() => Task.FromResult(true);

    public Task OnTestSessionStartingAsync(ITestSessionContext testSessionContext) => Task.CompletedTask;

    public async Task OnTestSessionFinishingAsync(ITestSessionContext testSessionContext)
    {
        var (text, files) = Type.GetType("PerfTest.Reports.RunLog, PerfTest.Core", throwOnError: true)!.GetMethod("EndAll")!.CreateDelegate<Func<(string, string[])>>()();
        if (text.Length > 0)
        {
            await output.DisplayAsync(this, new TextOutputDeviceData(text), testSessionContext.CancellationToken).ConfigureAwait(false);
        }

        foreach (var file in files)
        {
            await bus.PublishAsync(this, new SessionFileArtifact(testSessionContext.SessionUid, new FileInfo(file), Path.GetFileName(file))).ConfigureAwait(false);
        }
    }
}
