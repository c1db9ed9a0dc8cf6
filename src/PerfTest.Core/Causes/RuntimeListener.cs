using System.Collections.Concurrent;
using System.Diagnostics.Tracing;
using System.Globalization;

namespace PerfTest.Causes;

/// <summary>
/// Watches a worker from inside. The first tier of the JIT inlines nothing, so every method that runs is compiled; and one
/// that the body keeps calling is compiled again while it warms up. The collector names a type for each 100 KB allocated.
/// </summary>
internal sealed class RuntimeListener : EventListener
{
    private const EventKeywords Collector = (EventKeywords)0x1, Jit = (EventKeywords)0x10;
    private const int CollectionStarted = 1, AllocationTick = 10, MethodCompiled = 143;

    private readonly Observation observation = new();
    private readonly ConcurrentQueue<(int Collection, Phase Phase)> marks = new();
    private readonly ManualResetEventSlim ended = new();
    private Phase phase;
    private long? ownThread;

    /// <summary>Starts to listen, and returns what the worker calls on entering each phase.</summary>
    public static Action<Phase> Start(string file)
    {
        // A process that the test starts is no concern of ours.
        Environment.SetEnvironmentVariable(Observation.FileVariable, null);
        var listener = new RuntimeListener();
        return next => listener.Enter(next, file);
    }

    protected override void OnEventSourceCreated(EventSource eventSource)
    {
        if (eventSource.Name == "Microsoft-Windows-DotNETRuntime")
        {
            EnableEvents(eventSource, EventLevel.Verbose, Collector | Jit);
        }
    }

    protected override void OnEventWritten(EventWrittenEventArgs eventData)
    {
        switch (phase == Phase.TearDown ? 0 : eventData.EventId)
        {
            case CollectionStarted when marks.TryPeek(out var mark) && Number("Count") >= mark.Collection:
                marks.TryDequeue(out _);
                if ((phase = mark.Phase) == Phase.TearDown)
                {
                    ended.Set();
                }

                break;
            case MethodCompiled when ownThread is null && Text("MethodName") == nameof(OnEventWritten) && Text("MethodNamespace") == GetType().FullName:
                // The thread that delivers events compiles this method itself. What it allocates is not the body's.
                ownThread = eventData.OSThreadId;
                break;
            case MethodCompiled:
                observation.Methods[Observation.Key(Text("MethodNamespace"), Text("MethodName"), (int)Number("MethodToken"))] = phase != Phase.SetUp;
                break;
            case AllocationTick when phase == Phase.Slices && eventData.OSThreadId != ownThread:
                observation.Bytes[Text("TypeName")] = observation.Bytes.GetValueOrDefault(Text("TypeName")) + Number("AllocationAmount64");
                break;
        }

        object? Field(string name) => eventData.Payload![eventData.PayloadNames!.IndexOf(name)];

        string Text(string name) => (string)Field(name)!;

        long Number(string name) => Convert.ToInt64(Field(name), CultureInfo.InvariantCulture);
    }

    /// <summary>Events arrive late but in order, so a collection marks the place among them.</summary>
    private void Enter(Phase next, string file)
    {
        marks.Enqueue((GC.CollectionCount(0) + 1, next));
        GC.Collect(0);
        if (next == Phase.TearDown && ended.Wait(TimeSpan.FromSeconds(10)))
        {
            observation.Write(file);
        }
    }
}
