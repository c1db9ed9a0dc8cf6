using System.Runtime.CompilerServices;

namespace Corpus;

/// <summary>Notes the working set of the test host every second.</summary>
internal static class HostMemory
{
    private static Timer? timer;

    [ModuleInitializer]
    public static void Watch()
    {
        if (Environment.GetCommandLineArgs()[0].Contains("testhost", StringComparison.Ordinal) && Environment.GetEnvironmentVariable("MEMORY_LOG") is { } log)
        {
            timer = new Timer(_ => File.AppendAllLines(log, [$"{Environment.WorkingSet}"]), null, 0, 1000);
        }
    }
}
