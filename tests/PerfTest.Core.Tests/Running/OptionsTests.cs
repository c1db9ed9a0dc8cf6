using PerfTest.Running;
using PerfTest.Tests.Fakes;
using PerfTest.Verdicts;

namespace PerfTest.Tests.Running;

public class OptionsTests
{
    private static readonly string Root = Path.GetFullPath("/repository");

    public static TheoryData<object, string> BadOptions => new()
    {
        { new PerfOptions { MaxRegression = "10" }, "has no unit" },
        { new PerfOptions { MaxRegression = "0%" }, "would fail unchanged code" },
        { new PerfOptions { MaxAllocated = "10%" }, "wrong kind of unit" },
        { new PerfOptions { MaxTime = "0ms" }, "can never be met" },
        { new PerfOptions { Percentile = 0.99 }, "For p99, write 99" },
        { new PerfOptions { Percentile = double.NaN }, "is not from 50" },
        { new PerfOptions { Threads = -1 }, "is not from 1" },
        { new PerfOptions { Percentile = 99, ColdStart = true }, "Percentile cannot be combined with ColdStart" },
        { new PerfOptions { Threads = 2, MaxComplexity = Complexity.Linear }, "Threads cannot be combined with MaxComplexity" },
        { new PerfOptions { MaxTime = "1ms", MaxComplexity = Complexity.Linear }, "cannot be combined with another limit" },
        { new PerfOptions { MaxRatio = 0.5 }, "MaxRatio needs RelativeTo" },
        { new PerfOptions { RelativeTo = nameof(WithRow) }, "needs a MaxRatio" },
        { new PerfOptions { RelativeTo = "Gone", MaxRatio = 1 }, "names no method" },
        { new PerfOptions { RelativeTo = nameof(Plain), MaxRatio = 1 }, "names the test itself" },
        { new PerfOptions { RelativeTo = nameof(WithRow), MaxRatio = 1 }, "does not have the parameters" },
        { new PerfOptions { RelativeTo = nameof(AsyncVoid), MaxRatio = 1 }, "async void" },
    };

    [Theory]
    [MemberData(nameof(BadOptions))]
    public void A_bad_option_is_refused_with_the_reason(object options, string reason) =>
        Assert.Contains(reason, Assert.Throws<PerfTestException>(() => Plan((PerfOptions)options)).Message);

    [Theory]
    [InlineData(null, null, null, "10%", "10%")]
    [InlineData("5%", null, null, "5%", "5%")]
    [InlineData("2ms", null, null, "2ms", "10%")]
    [InlineData("OFF", null, null, null, "10%")]
    [InlineData(null, "off", null, "10%", null)]
    [InlineData(null, null, "1ms", null, null)]
    [InlineData("off", null, "1ms", null, null)]
    [InlineData("5%", null, "1ms", "5%", "5%")]
    [InlineData(null, "0%", "1ms", null, "0%")]
    public void Limits_default_as_documented(string? time, string? bytes, string? budget, string? timeLimit, string? byteLimit)
    {
        var plan = Plan(new PerfOptions { MaxRegression = time, MaxAllocationRegression = bytes, MaxTime = budget });

        Assert.Equal((timeLimit, byteLimit, (timeLimit ?? byteLimit) is not null), (plan.MaxRegression?.Text, plan.MaxAllocationRegression?.Text, plan.UsesBaseline));
    }

    [Theory]
    [InlineData("", UpdateMode.Off)]
    [InlineData("0", UpdateMode.Off)]
    [InlineData("False", UpdateMode.Off)]
    [InlineData("1 ", UpdateMode.Changed)]
    [InlineData("ALL", UpdateMode.All)]
    internal void The_update_flag_is_read_strictly(string value, UpdateMode mode) => Assert.Equal(mode, Read($"PERFTEST_UPDATE={value}").Update);

    [Theory]
    [InlineData("PERFTEST_UPDATE=no")]
    [InlineData("PERFTEST_MODE=smok")]
    [InlineData("PERFTEST_UPDATE=1", "PERFTEST_AGAINST=main")]
    [InlineData("PERFTEST_UPDATE=1", "PERFTEST_MODE=smoke")]
    public void A_variable_that_is_unclear_is_an_error(params string[] variables) =>
        Assert.StartsWith(variables[0].Split('=')[0], Assert.Throws<PerfTestException>(() => Read(variables)).Message);

    [Theory]
    [InlineData(null, null, "The limit on time is the default. MaxRegression sets another. The limit on bytes is the default. MaxAllocationRegression sets another.")]
    [InlineData("5%", null, "The limit on bytes is that of MaxRegression. MaxAllocationRegression sets another.")]
    [InlineData("5%", "1 KB", "")]
    public void A_limit_that_is_not_on_the_attribute_says_where_it_came_from(string? time, string? bytes, string text)
    {
        var plan = TestPlan.From(new() { MaxRegression = time, MaxAllocationRegression = bytes }, typeof(Scene), typeof(Scene).GetMethod(nameof(Scene.Parse))!);

        Assert.Equal(text, string.Join(' ', plan.ExplainLimits([new(Metric.Time, "", Verdict.Regressed, 1, 2), new(Metric.Allocated, "", Verdict.Regressed, 1, 2)])));
    }

    [Fact]
    public void Folders_start_from_the_repository_and_CI_is_recognised()
    {
        Assert.Equal(Path.Combine(Root, "baselines"), Read().BaselinesDirectory);
        Assert.Equal(Path.Combine(Root, "perf"), Read("PERFTEST_BASELINES=perf").BaselinesDirectory);
        Assert.Equal((false, false, true, true), (Read().IsCi, Read("CI=false").IsCi, Read("CI=true").IsCi, Read("TF_BUILD=True").IsCi));
    }

    [Fact]
    public void A_debugger_runs_the_body_in_process_and_never_ends_green()
    {
        var test = new TestCase(typeof(OptionsTests), Method(nameof(Plain)), "", new PerfFactAttribute(), typeof(object));

        Assert.Null(PerfRunner.InProcess(test, debugging: false, Variables()));
        Assert.Equal(Outcome.Skipped, PerfRunner.InProcess(test, debugging: true, Variables("PERFTEST_UPDATE=1"))!.Outcome);
        Assert.Equal(Outcome.Passed, PerfRunner.InProcess(test, debugging: false, Variables("PERFTEST_MODE=smoke"))!.Outcome);
        Assert.Null(PerfRunner.InProcess(test with { Attribute = new PerfFactAttribute { MaxRegression = "10" } }, debugging: false, Variables("PERFTEST_MODE=smoke")));
    }

    private static Func<string, string?> Variables(params string[] variables) =>
        variables.Select(variable => variable.Split('=')).ToDictionary(pair => pair[0], pair => (string?)pair[1]).GetValueOrDefault;

    private static Settings Read(params string[] variables) => Settings.Read(Variables(variables), Root);

    private static System.Reflection.MethodInfo Method(string name) =>
        typeof(OptionsTests).GetMethod(name, System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Static)!;

    private static TestPlan Plan(PerfOptions options) => TestPlan.From(options, typeof(OptionsTests), Method(nameof(Plain)));

    private static void Plain()
    {
    }

    private static int WithRow(int row) => row;

    private static async void AsyncVoid() => await Task.Yield();
}
