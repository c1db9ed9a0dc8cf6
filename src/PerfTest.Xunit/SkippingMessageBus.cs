using PerfTest.Running;
using Xunit.Abstractions;
using Xunit.Sdk;

namespace PerfTest.XunitV2;

/// <summary>Carries a report out of a test, since xUnit v2 knows no way to end one but passing and throwing.</summary>
internal sealed class ReportException(TestReport report) : Exception(report.Message)
{
    public override string StackTrace => report.StackTrace ?? "";

    /// <summary>The exception reaches the bus only as text.</summary>
    public override string Message => (report.Outcome == Outcome.Skipped ? SkippingMessageBus.SkipMark : "") + base.Message;
}

/// <summary>Turns the failure that carries a report into the skip or the plain failure that the report asks for.</summary>
internal sealed class SkippingMessageBus(IMessageBus inner) : IMessageBus
{
    public const string SkipMark = "\0";

    public int Skipped { get; private set; }

    public bool QueueMessage(IMessageSinkMessage message)
    {
        if (message is not ITestFailed failed || failed.ExceptionTypes[0] != typeof(ReportException).FullName)
        {
            return inner.QueueMessage(message);
        }

        if (failed.Messages[0].StartsWith(SkipMark, StringComparison.Ordinal))
        {
            Skipped++;
            return inner.QueueMessage(new TestSkipped(failed.Test, failed.Messages[0][SkipMark.Length..]));
        }

        // Runners put the type's name before the message unless it is one of xUnit's own, and the verdict should lead.
        return inner.QueueMessage(new TestFailed(failed.Test, failed.ExecutionTime, failed.Output, ["Xunit.Sdk.XunitException"], failed.Messages, failed.StackTraces, failed.ExceptionParentIndices));
    }

    public void Dispose()
    {
        // The inner bus belongs to xUnit.
    }
}
