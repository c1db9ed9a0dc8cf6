using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Client;

namespace PerfTest.TestLogger;

/// <summary>Prints PerfTest's summary when the run is over. It lives in the runner's process, which owns the console.</summary>
[FriendlyName("PerfTest")]
[ExtensionUri("logger://PerfTest/Summary/v1")]
public sealed class SummaryLogger : ITestLoggerWithParameters
{
    /// <inheritdoc />
    public void Initialize(TestLoggerEvents events, string testRunDirectory) => Initialize(events, []);

    /// <inheritdoc />
    public void Initialize(TestLoggerEvents events, Dictionary<string, string?> parameters)
    {
        string handOver;
        try
        {
            handOver = Directory.CreateTempSubdirectory("perftest-run-").FullName;
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            // A logger that throws here stops the tests from running.
            Console.WriteLine($"PerfTest will show no summary: {exception.Message}");
            return;
        }

        // Test hosts start after loggers, and inherit these variables.
        Environment.SetEnvironmentVariable("PERFTEST_HAND_OVER", handOver);
        if (string.IsNullOrEmpty(Environment.GetEnvironmentVariable("PERFTEST_RUN")))
        {
            Environment.SetEnvironmentVariable("PERFTEST_RUN", parameters.GetValueOrDefault("Run"));
        }

        // On Ctrl+C, dotnet test kills this process before the run completes, and on a busy machine sometimes before this handler does.
        Console.CancelKeyPress += (_, _) => End(handOver, print: false);
        events.TestRunComplete += (_, _) => End(handOver, print: true);
        events.DiscoveryComplete += (_, _) => End(handOver, print: false);
    }

    private static void End(string handOver, bool print)
    {
        try
        {
            if (print && Directory.EnumerateFiles(handOver, "*.json").Any())
            {
                var core = Assembly.LoadFrom(Path.Combine(Path.GetDirectoryName(typeof(SummaryLogger).Assembly.Location)!, "PerfTest.Core.dll"));
                Console.Write(core.GetType("PerfTest.Reports.RunEnd", throwOnError: true)!.GetMethod("FromHandOver")!.CreateDelegate<Func<string, string>>()(handOver));
            }

            Directory.Delete(handOver, recursive: true);
        }
        catch (DirectoryNotFoundException)
        {
            // The run was interrupted.
        }
        catch (Exception exception)
        {
            Console.WriteLine($"PerfTest could not finish its summary: {exception.Message}");
        }
    }
}
