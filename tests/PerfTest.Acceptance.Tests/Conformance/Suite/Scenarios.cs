// The scenarios of every framework. A dialect file beside this one says what the attributes and Fixtures are.
namespace Shop.Tests;

[Suite]
public class JudgedBodies
{
    public static IEnumerable<object[]> Opaque => [[new Secret(false), "first"], [new Secret(true), "second"]];

    [Measured(MaxRegression = "100%")]
    public void Computes() => Perf.Consume(Work.Compute());

    [Measured(MaxRegression = "off")]
    public async Task AwaitsTask()
    {
        await Task.Yield();
        Perf.Consume(Work.Allocate());
    }

    [Measured(MaxRegression = "off", MaxAllocationRegression = "500%")]
    public async ValueTask AwaitsValueTask()
    {
        await Task.Yield();
        Perf.Consume(Work.Allocate());
    }

    [Measured(MaxRegression = "off")]
    public void MeasuresPart() => Perf.Measure(setup: () => Work.Allocate(), body: bytes => Array.Reverse(bytes));

    [MeasuredRows(MaxRegression = "off")]
    [Row(false)]
    [Row(true)]
    public void InlineRows(bool affected) => Perf.Consume(Work.Allocate(affected));

    [MeasuredRows(MaxRegression = "off")]
    [RowsFrom(nameof(Opaque))]
    public void ObjectRows(Secret secret, string label) => Perf.Consume(Work.Allocate(secret.IsSet()));
}

/// <summary>No framework can serialise it, and it shows nothing that tells two of it apart.</summary>
public sealed class Secret(bool value)
{
    public bool IsSet() => value;
}

public abstract class LifecycleBase : Fixtures
{
    private bool called;

    // Judged on time, so that two workers live at once.
    [Measured(MaxRegression = "300%")]
    public void Inherited()
    {
        if (!called)
        {
            called = true;
            Journal.Add("body");
        }
    }
}

[Suite]
public class JudgedLifecycle : LifecycleBase
{
    protected override void SetUp()
    {
        Journal.Add("test up");
        Perf.Consume(new byte[1_000_000]);
    }

    protected override void TearDown() => Journal.Add("test down");
}

[Suite]
public class Faults
{
    [Ordinary]
    public void IsOrdinary() => Journal.Add("ordinary");

    [Measured]
    public void Throws() => throw new InvalidOperationException("planted in the body");

    [Measured]
    public void Dies() => Environment.Exit(42);

    [Measured(MaxRegression = "10")]
    public void HasBadOption()
    {
    }

    [Measured(MaxRegression = "off")]
    public void Prints() => Console.WriteLine("a line on every call");
}

[Suite]
public class BadSetUp : Hooks
{
    [Measured]
    public void Body()
    {
    }

    protected override void SetUp() => throw new InvalidOperationException("planted in the set-up");
}

[Suite]
public class BadTearDown : Hooks
{
    [Measured(MaxRegression = "off")]
    public void Body()
    {
    }

    protected override void TearDown() => throw new InvalidOperationException("planted in the tear-down");
}

/// <summary>Its set-up outlasts the timeout of the dialect's <c>WithinTimeout</c>.</summary>
public abstract class SlowSetUp : Hooks
{
    public const int Timeout = 800;

    protected override void SetUp() => Thread.Sleep(Timeout + 100);
}

/// <summary>What every dialect holds once for a class, in the way that the docs give for exclusive fixtures.</summary>
public sealed class LockedFile : IDisposable
{
    private readonly FileStream file = new(Path.Combine(Journal.Folder, $"{Perf.WorkerSlot}.lock"), FileMode.Create, FileAccess.Write, FileShare.None);

    public LockedFile() => Journal.Add("class up");

    public void Dispose()
    {
        Journal.Add("class down");
        file.Dispose();
    }
}

/// <summary>One file for each process, named by its slot.</summary>
public static class Journal
{
    public static string Folder => Environment.GetEnvironmentVariable("JOURNAL")!;

    public static void Add(string entry)
    {
        lock (typeof(Journal))
        {
            File.AppendAllLines(Path.Combine(Folder, $"{Perf.WorkerSlot}-{Environment.ProcessId}.log"), [entry]);
        }
    }

    public static void Require(bool condition, string what)
    {
        if (!condition)
        {
            throw new InvalidOperationException($"Expected {what}.");
        }
    }
}
