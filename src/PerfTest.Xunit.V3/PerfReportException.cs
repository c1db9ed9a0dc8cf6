using PerfTest;

// Runners put the name of an exception's type before its message unless it is in this namespace, and the verdict should lead.
namespace Xunit.Sdk;

internal sealed class PerfReportException(string message, string? stackTrace) : PerfTestException(message, stackTrace);
