using PerfTest.Measuring;

namespace PerfTest.Workers;

/// <summary>
/// What host and worker say to each other, in this order: Job, Started, FirstCall, any number of Warming, Warmed,
/// any number of RunSlice and SliceDone, Finish, Done. A worker may send Stopped at any point instead.
/// </summary>
internal abstract record Message;

/// <summary>The one test that a worker exists for.</summary>
internal sealed record Job(string Adapter, string Assembly, string Class, string Method, string Row) : Message
{
    /// <summary>The parameter types, to tell overloads apart.</summary>
    public string Signature { get; init; } = "";

    /// <summary>Another method of the class, to be called in the test's place with its instance and arguments.</summary>
    public string Instead { get; init; } = "";

    /// <summary>The stage to measure; null for the first that the test reaches.</summary>
    public string? Stage { get; init; }

    public Style Style { get; init; } = new();

    public int CallCountThreshold { get; init; } = WarmUp.DefaultThreshold;

    public int Slot { get; init; }

    public string Culture { get; init; } = "";

    public string UICulture { get; init; } = "";

    /// <summary>The name of the file that ConfigurationManager reads in the test host.</summary>
    public string ConfigFile { get; init; } = "";

    public IReadOnlyDictionary<string, string> Settings { get; init; } = new Dictionary<string, string>();

    /// <summary>Added to the environment of a launch that watches the body instead of timing it.</summary>
    public IReadOnlyDictionary<string, string>? Variables { get; init; }
}

/// <summary>Set-up is over and the test method is about to be called. For a cold start, it waits for a RunSlice.</summary>
internal sealed record Started : Message;

internal sealed record FirstCall(string Stage, Slice Slice) : Message;

internal sealed record Warming : Message;

/// <summary>One of a stage's bodies, warmed. There is one for each size when growth is judged, else one in all.</summary>
internal sealed record Pilot(int Size, long InputBytes, double NanosecondsPerCall, double FloorNanoseconds, Warmth Warmth);

internal sealed record Warmed(Pilot[] Pilots, bool UsesOtherThreads, int Cpu, bool SawLazySequence, double EmptyNanoseconds, long LiveBytes) : Message;

/// <param name="Body">The index among the pilots.</param>
/// <param name="Calls">How many calls to measure.</param>
/// <param name="LeadIn">How many to make before them, to win the CPU's caches back from the other side.</param>
/// <param name="SingleThreaded">Whether to leave out time spent waiting for a CPU.</param>
/// <param name="Cpu">The CPU to run on, or -1 for any.</param>
internal sealed record RunSlice(int Body, long Calls, long LeadIn, bool SingleThreaded, int Cpu) : Message;

internal sealed record SliceDone(Slice Slice) : Message;

/// <summary>Lets the test go on to its assertions and its tear-down.</summary>
internal sealed record Finish : Message;

/// <param name="Stages">All that the test has, in order.</param>
/// <param name="Output">What the test wrote through its framework.</param>
/// <param name="HeapGrowth">How many more bytes were alive after the slices than before.</param>
internal sealed record Done(string[] Stages, string Output, long HeapGrowth) : Message;

internal enum StopReason
{
    Failed,
    Skipped,

    /// <summary>This build has no such class, method, row or stage.</summary>
    Missing,
}

internal sealed record Stopped(StopReason Reason, string Text, string StackTrace = "", string Output = "") : Message;
