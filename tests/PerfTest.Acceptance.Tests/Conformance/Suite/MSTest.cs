global using Measured = PerfTest.PerfTestMethodAttribute;
global using MeasuredRows = PerfTest.PerfTestMethodAttribute;
global using Ordinary = Microsoft.VisualStudio.TestTools.UnitTesting.TestMethodAttribute;
global using Row = Microsoft.VisualStudio.TestTools.UnitTesting.DataRowAttribute;
global using RowsFrom = Microsoft.VisualStudio.TestTools.UnitTesting.DynamicDataAttribute;
global using Suite = Microsoft.VisualStudio.TestTools.UnitTesting.TestClassAttribute;

[assembly: Parallelize(Scope = ExecutionScope.MethodLevel)]

namespace Shop.Tests;

public abstract class Hooks
{
    [TestInitialize]
    public Task Up() => Task.Run(SetUp);

    [TestCleanup]
    public void Down() => TearDown();

    protected virtual void SetUp()
    {
    }

    protected virtual void TearDown()
    {
    }
}

public abstract class Fixtures : Hooks
{
    private static LockedFile? file;

    [ClassInitialize(InheritanceBehavior.BeforeEachDerivedClass)]
    public static void ClassUp(TestContext context) => file = new LockedFile();

    [ClassCleanup(InheritanceBehavior.BeforeEachDerivedClass)]
    public static void ClassDown() => file!.Dispose();
}

[TestClass]
public class SharedFixture
{
    [AssemblyInitialize]
    public static void Up(TestContext context) => Journal.Add("assembly up");

    [AssemblyCleanup]
    public static void Down() => Journal.Add("assembly down");
}

[TestClass]
public class Timeouts : SlowSetUp
{
    [PerfTestMethod(MaxRegression = "off"), Timeout(Timeout)]
    public void WithinTimeout()
    {
    }
}

[TestClass]
public class Conventions(TestContext context)
{
    public static IEnumerable<TestDataRow<Secret>> Twins => [new(new Secret(false)) { DisplayName = "TwinRows(one)" }, new(new Secret(true)) { DisplayName = "TwinRows(other)" }];

    public static IEnumerable<Secret> Unnamed => [new Secret(false), new Secret(true)];

    [PerfTestMethod, Ignore("not today")]
    public void Skipped() => throw new InvalidOperationException();

    [PerfTestMethod]
    public void SkipsItself() => Assert.Inconclusive("not here");

    [PerfTestMethod, Timeout(100)]
    public void Hangs() => Thread.Sleep(-1);

    [PerfTestMethod(MaxRegression = "off"), Retry(2)]
    public void Writes()
    {
        context.WriteLine("written by the test");
        Perf.Measure(() => { });
    }

    [PerfTestMethod(MaxRegression = "off")]
    [DynamicData(nameof(Twins))]
    public void TwinRows(Secret secret) => Journal.Require(!secret.IsSet(), "only the first twin to pass");

    [PerfTestMethod(MaxRegression = "off")]
    [DynamicData(nameof(Unnamed))]
    public void UnnamedTwins(Secret secret)
    {
    }

    [PerfTestMethod(MaxRegression = "off")]
    [DataRow(1, new[] { "a" })]
    public void Generic<T>(T value, IEnumerable<string> names) => Perf.Consume(value);

    [PerfTestMethod(MaxRegression = "off")]
    public void SeesContext()
    {
        Journal.Require(context.TestName == nameof(SeesContext), "the test's name");
        Journal.Require("<Fish & Chips>".Equals(context.Properties["shop"]), "the run's parameter");
        Perf.Measure(() => { });
    }
}
