global using Measured = PerfTest.PerfTestAttribute;
global using MeasuredRows = PerfTest.PerfTestAttribute;
global using Ordinary = NUnit.Framework.TestAttribute;
global using Row = NUnit.Framework.TestCaseAttribute;
global using RowsFrom = NUnit.Framework.TestCaseSourceAttribute;
global using Suite = NUnit.Framework.TestFixtureAttribute;
#if NUNIT3
using Limit = NUnit.Framework.TimeoutAttribute;
#else
using Limit = NUnit.Framework.CancelAfterAttribute;
#endif

namespace Shop.Tests;

public abstract class Hooks
{
    [SetUp]
    public Task Up() => Task.Run(SetUp);

    [TearDown]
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
    private LockedFile? file;

    [OneTimeSetUp]
    public void ClassUp() => file = new LockedFile();

    [OneTimeTearDown]
    public void ClassDown() => file!.Dispose();
}

[SetUpFixture]
public class SharedFixture
{
    [OneTimeSetUp]
    public void Up() => Journal.Add("assembly up");

    [OneTimeTearDown]
    public void Down() => Journal.Add("assembly down");
}

public class Timeouts : SlowSetUp
{
    [PerfTest(MaxRegression = "off"), Limit(Timeout)]
    public void WithinTimeout()
    {
    }
}

[TestFixture(typeof(int), 1)]
[TestFixture(typeof(int), 2)]
public class Parameterised<T>(T size)
{
    [PerfTest(MaxRegression = "off")]
    public void FixtureRows([Values(2)] int wanted) => Journal.Require(wanted.Equals(size), "only the second fixture to pass");
}

public class Conventions
{
    public static IEnumerable<Secret> Twins => [new Secret(false), new Secret(true)];

    [PerfTest, Ignore("not today")]
    public void Skipped() => throw new InvalidOperationException();

    [PerfTest]
    public void SkipsItself() => Assert.Ignore("not here");

    [PerfTest, Limit(100)]
    public void Hangs() => Thread.Sleep(-1);

    [Test, PerfTest(MaxRegression = "off"), Repeat(2)]
    public void Writes()
    {
        TestContext.Out.WriteLine("written by the test");
        Perf.Measure(() => { });
    }

    [PerfTest(MaxRegression = "off")]
    public byte[] ReturnsValue() => Work.Allocate();

    [PerfTest(MaxRegression = "off")]
    [TestCaseSource(nameof(Twins))]
    public void TwinRows(Secret secret) => Journal.Require(!secret.IsSet(), "only the first twin to pass");

    [PerfTest(MaxRegression = "off")]
    [TestCase(1, new[] { "a" })]
    public void Generic<T>(T value, string[] names) => Perf.Consume(value);

    [PerfTest(MaxRegression = "off")]
    [TestCase(2, ExpectedResult = 4)]
    [TestCase(3, ExpectedResult = 0)]
    public Task<int> Expects(int number) => Task.FromResult(number * number);

    [PerfTest, MaxTime(100)]
    public void HasMaxTime()
    {
    }

    [PerfTest(MaxRegression = "off")]
    public void SeesContext()
    {
        Journal.Require(TestContext.CurrentContext.Test.Name == nameof(SeesContext), "the test's name");
        Journal.Require(TestContext.Parameters["shop"] == "<Fish & Chips>", "the run's parameter");
        Perf.Measure(() => { });
    }
}
