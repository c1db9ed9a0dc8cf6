// Both xUnit v2 and, with XUNIT3, xUnit v3.
global using Measured = PerfTest.PerfFactAttribute;
global using MeasuredRows = PerfTest.PerfTheoryAttribute;
global using Ordinary = Xunit.FactAttribute;
global using Row = Xunit.InlineDataAttribute;
global using RowsFrom = Xunit.MemberDataAttribute;
#if XUNIT3
using Lifetime = System.Threading.Tasks.ValueTask;

[assembly: AssemblyFixture(typeof(Shop.Tests.SharedFixture))]
#else
using Xunit.Abstractions;
using Lifetime = System.Threading.Tasks.Task;
#endif

namespace Shop.Tests;

public sealed class SuiteAttribute : Attribute;

public abstract class Hooks : IAsyncLifetime
{
    public async Lifetime InitializeAsync() => await Task.Run(SetUp);

    public async Lifetime DisposeAsync() => await Task.Run(TearDown);

    protected virtual void SetUp()
    {
    }

    protected virtual void TearDown()
    {
    }
}

[Collection(nameof(SharedFixture))]
public abstract class Fixtures : Hooks, IClassFixture<LockedFile>;

public sealed class SharedFixture : IDisposable
{
    public SharedFixture()
    {
        Started = true;
        Journal.Add("assembly up");
    }

    public static bool Started { get; private set; }

    public void Dispose() => Journal.Add("assembly down");
}

[CollectionDefinition(nameof(SharedFixture))]
public sealed class SharedCollection
#if !XUNIT3
    : ICollectionFixture<SharedFixture>
#endif
{
}

public class Timeouts : SlowSetUp
{
    [PerfFact(MaxRegression = "off", Timeout = Timeout)]
    public Task WithinTimeout() => Task.CompletedTask;
}

public class Conventions(ITestOutputHelper output)
{
    private readonly Thread constructedOn = Thread.CurrentThread;

    public static IEnumerable<object[]> Twins => [[new Secret(false)], [new Secret(true)]];

    [PerfFact(Skip = "not today")]
    public void Skipped() => throw new InvalidOperationException();

    [PerfFact(Timeout = 100)]
    public Task Hangs() => Task.Delay(-1);

    [PerfFact(MaxRegression = "off")]
    public void Writes()
    {
        output.WriteLine("written by the test");
        Perf.Measure(() => { });
    }

    [PerfFact(MaxRegression = "off")]
    public void RunsUnwound()
    {
        Assert.Same(constructedOn, Thread.CurrentThread);
        Assert.DoesNotContain(new System.Diagnostics.StackTrace().GetFrames(), frame => frame.GetMethod()?.DeclaringType?.Name == "PerfTestCase");
        Perf.Measure(() => { });
    }

    [PerfFact(MaxRegression = "off")]
    public byte[] ReturnsValue() => Work.Allocate();

    [PerfTheory(MaxRegression = "off")]
    [MemberData(nameof(Twins))]
    public void TwinRows(Secret secret) => Journal.Require(!secret.IsSet(), "only the first twin to pass");

    [PerfTheory(MaxRegression = "off")]
    [InlineData(1, new[] { "a" })]
    public void Generic<T>(T value, string[] names) => Perf.Consume(value);

#if XUNIT3
    [PerfFact]
    public void SkipsItself() => Assert.Skip("not here");

    [PerfFact(MaxRegression = "off")]
    public void SeesContext()
    {
        Assert.Equal(nameof(SeesContext), TestContext.Current.TestMethod!.MethodName);
        Assert.True(TestContext.Current.CancellationToken.CanBeCanceled);
        Perf.Measure(() => { });
    }
#endif
}

#if XUNIT3
/// <summary>Only xUnit's own collection runner notifies it.</summary>
public sealed class Listener : Xunit.v3.INotifyTestCollectionLifecycle
{
    public bool Started { get; private set; }

    public void OnTestCollectionStarting(Xunit.v3.IXunitTestCollection collection) => Started = true;

    public void OnTestCollectionFinished(Xunit.v3.IXunitTestCollection collection)
    {
    }
}

[CollectionDefinition(nameof(Listened))]
public sealed class ListenedCollection : ICollectionFixture<Listener>;

[Collection(nameof(Listened))]
public class Listened(Listener listener)
{
    [PerfFact(MaxRegression = "off")]
    public void Notifies() => Journal.Require(listener.Started, "a notification");
}
#else
[CollectionDefinition(nameof(Plain), DisableParallelization = true)]
public sealed class PlainCollection;

[Collection(nameof(Plain))]
public sealed class Plain : IDisposable
{
    private readonly string constructedBy = Environment.StackTrace;
    private bool spoiled;

    [PerfFact(MaxRegression = "off")]
    public void SkipsTheRunners() => Assert.DoesNotContain("PerfTestRunner", constructedBy);

    [PerfFact(MaxRegression = "off")]
    public void SpoilsDispose() => spoiled = true;

    [PerfFact(MaxRegression = "off")]
    [Hook]
    public void HasHook() => Assert.True(HookAttribute.Ran);

    public void Dispose() => Journal.Require(!spoiled, "this to reach the report");
}

public class BadConstructor
{
    public BadConstructor() => throw new InvalidOperationException("planted in the constructor");

    [PerfFact]
    public void NeverConstructed()
    {
    }
}

[Collection(nameof(SharedFixture))]
public class InCollection
{
    [PerfFact(MaxRegression = "off")]
    public void HasUnseenFixture() => Assert.True(SharedFixture.Started);
}

public sealed class HookAttribute : Xunit.Sdk.BeforeAfterTestAttribute
{
    public static bool Ran { get; private set; }

    public override void Before(System.Reflection.MethodInfo methodUnderTest) => Ran = true;
}
#endif
