namespace PerfTest.Acceptance.Conformance;

/// <summary>Ways in which a framework could pass a perf test without PerfTest. Each needs a project of its own.</summary>
[Trait("Run", "Thorough")]
public sealed class NeverUnmeasured
{
    [Theory]
    [InlineData("[PerfTestMethod] public int Sum() => 1;", "Sum")]
    [InlineData("[TestMethod, PerfTestMethod] public void Sum() { }", "Sum")]
    public async Task MSTest_fails_the_run_over_a_method_that_it_cannot_hand_to_PerfTest(string method, string cause)
    {
        using var repository = await UserRepository.Create(Framework.MSTest);
        repository.Write("tests/Shop.Tests/Tests.cs", $$"""
            [TestClass]
            public class Tests
            {
                {{method}}

                [TestMethod]
                public void Ordinary() { }
            }
            """);

        var run = await repository.Test();

        Assert.NotEqual(0, run.ExitCode);
        Assert.Contains(cause, run.Console);
        Assert.DoesNotContain(run.Rows("Sum"), result => result.Outcome == "Passed");
    }

    [Fact]
    public async Task An_MSTest_extension_that_goes_around_PerfTest_fails_the_test()
    {
        using var repository = await UserRepository.Create(Framework.MSTest);
        repository.Replace(UserRepository.TestProject, "<PropertyGroup>", "<PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors><RunAnalyzers>true</RunAnalyzers>");
        repository.Write("tests/Shop.Tests/Tests.cs", """
            [assembly: DoNotParallelize]

            public class PlainAttribute : TestClassAttribute
            {
                public override TestMethodAttribute GetTestMethodAttribute(TestMethodAttribute attribute) => new();
            }

            [Plain]
            public class Tests
            {
                [PerfTestMethod]
                public void Sum() { }

                [TestMethod]
                public void Ordinary() { }
            }
            """);

        var run = await repository.Test();

        run["Sum"].Failed("nothing was measured");
        run["Ordinary"].Passed();
    }

    [Theory]
    [InlineData("fs", """
        namespace Shop
        open Microsoft.VisualStudio.TestTools.UnitTesting
        open PerfTest

        type PlainAttribute() =
            inherit TestClassAttribute()
            override _.GetTestMethodAttribute _ = TestMethodAttribute()

        [<Plain>]
        type Bypassed() =
            [<PerfTestMethod>]
            member _.Sum() = ()

        [<TestClass>]
        type Measured() =
            [<PerfTestMethod(MaxAllocated = "1KB")>]
            member _.Make() = Perf.Consume(obj ())
        """)]
    [InlineData("vb", """
        Imports Microsoft.VisualStudio.TestTools.UnitTesting
        Imports PerfTest

        Public Class PlainAttribute : Inherits TestClassAttribute
            Public Overrides Function GetTestMethodAttribute(attribute As TestMethodAttribute) As TestMethodAttribute
                Return New TestMethodAttribute()
            End Function
        End Class

        <Plain> Public Class Bypassed
            <PerfTestMethod> Public Sub Sum()
            End Sub
        End Class

        <TestClass> Public Class Measured
            <PerfTestMethod(MaxAllocated:="1KB")> Public Sub Make()
                Perf.Consume(New Object())
            End Sub
        End Class
        """)]
    public async Task The_same_holds_in_other_languages(string language, string tests)
    {
        using var repository = await UserRepository.Create(Framework.MSTest);
        var project = Path.ChangeExtension(UserRepository.TestProject, language + "proj");
        File.Move(repository.PathOf(UserRepository.TestProject), repository.PathOf(project));
        repository.Replace(project, "<PropertyGroup>", "<PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors>");
        repository.Replace(project, "<Using", """<Compile Include="*.fs" /><Using""");
        repository.Write($"tests/Shop.Tests/Tests.{language}", tests);

        var run = await repository.Test(new TestOptions { Project = project });

        run["Sum"].Failed("nothing was measured");
        run["Make"].Passed("24 B");
    }

    [Fact]
    public async Task An_NUnit_extension_that_goes_around_PerfTest_fails_the_test()
    {
        using var repository = await UserRepository.Create(Framework.NUnit);
        repository.Write("tests/Shop.Tests/Tests.cs", """
            using NUnit.Framework.Interfaces;
            using NUnit.Framework.Internal;
            using NUnit.Framework.Internal.Commands;

            public class PlainAttribute : NUnitAttribute, IRepeatTest
            {
                public TestCommand Wrap(TestCommand command)
                {
                    var test = (TestMethod)command.Test;
                    var plain = new TestMethod(test.Method);
                    return test.Method.GetCustomAttributes<ITestAction>(true).Aggregate((TestCommand)new TestMethodCommand(plain), (inner, action) => new TestActionCommand(inner, action));
                }
            }

            public class Tests
            {
                [PerfTest, Plain]
                public void Sum() { }
            }
            """);

        (await repository.Test())["Sum"].Failed("nothing was measured");
    }

    [Fact]
    public async Task A_self_contained_project_is_told_why_it_cannot_be_measured()
    {
        using var repository = await UserRepository.Create(Framework.Xunit);
        repository.Replace(UserRepository.TestProject, "<PropertyGroup>", "<PropertyGroup><SelfContained>true</SelfContained><OutputType>Exe</OutputType>");
        repository.Write("tests/Shop.Tests/Tests.cs", "public class Tests { [PerfFact] public void Sum() { } }");

        (await repository.Test())["Sum"].Failed("without SelfContained");
    }

    [Fact]
    public async Task NUnit_runs_a_project_that_names_no_type_of_its_own()
    {
        using var repository = await UserRepository.Create(Framework.NUnit);
        repository.Write("tests/Shop.Tests/Tests.cs", "public class Tests { [PerfTest.PerfTest] public void Sum() { } }");

        (await repository.Test("PERFTEST_MODE=smoke"))["Sum"].Passed("ran once");
    }

    [Fact]
    public async Task A_custom_xUnit_v2_framework_that_goes_around_PerfTest_fails_the_test()
    {
        using var repository = await UserRepository.Create(Framework.Xunit);
        repository.Replace(UserRepository.TestProject, "<PropertyGroup>", "<PropertyGroup><GenerateAssemblyInfo>false</GenerateAssemblyInfo>");
        repository.Write("tests/Shop.Tests/Tests.cs", """
            using System.Reflection;
            using Xunit.Abstractions;
            using Xunit.Sdk;

            [assembly: TestFramework("Plain", "Shop.Tests")]

            public class Plain(IMessageSink sink) : XunitTestFramework(sink)
            {
                protected override ITestFrameworkExecutor CreateExecutor(AssemblyName name) => new Executor(name, SourceInformationProvider, DiagnosticMessageSink);

                private class Executor(AssemblyName name, ISourceInformationProvider sources, IMessageSink sink) : XunitTestFrameworkExecutor(name, sources, sink)
                {
                    protected override void RunTestCases(IEnumerable<IXunitTestCase> cases, IMessageSink results, ITestFrameworkExecutionOptions options)
                    {
                        using var bus = new SynchronousMessageBus(results);
                        foreach (var each in cases)
                        {
                            var plain = each.DisplayName.EndsWith("Rebuilt") ? new XunitTestCase(DiagnosticMessageSink, default, default, each.TestMethod) : each;
                            new XunitTestCaseRunner(plain, each.DisplayName, each.SkipReason, [], [], bus, new(), new()).RunAsync().Wait();
                        }

                        base.RunTestCases([], results, options);
                    }
                }
            }

            public class Tests
            {
                [PerfFact]
                public void Sum() { }

                [PerfFact]
                public void Rebuilt() { }

                [Fact]
                public void Ordinary() { }
            }
            """);

        var run = await repository.Test();

        run["Sum"].Failed("nothing was measured");
        run["Rebuilt"].Failed("nothing was measured");
        run["Ordinary"].Passed();
    }

    [Fact]
    public async Task A_custom_xUnit_v3_framework_that_goes_around_PerfTest_fails_the_test()
    {
        using var repository = await UserRepository.Create(Framework.XunitV3);
        repository.Write("tests/Shop.Tests/Tests.cs", """
            using System.Reflection;
            using Xunit.Sdk;
            using Xunit.v3;

            [assembly: TestFramework(typeof(Plain))]

            public class Plain : XunitTestFramework
            {
                protected override ITestFrameworkExecutor CreateExecutor(Assembly assembly) => new Executor(new XunitTestAssembly(assembly, null, assemblyName: null));

                private class Executor(IXunitTestAssembly assembly) : XunitTestFrameworkExecutor(assembly)
                {
                    public override ValueTask RunTestCases(IReadOnlyCollection<IXunitTestCase> cases, IMessageSink sink, ITestFrameworkExecutionOptions options, CancellationToken token) =>
                        base.RunTestCases([.. cases.Select(each => new XunitTestCase(each.TestMethod, each.TestCaseDisplayName, each.UniqueID, false))], sink, options, token);
                }
            }

            public class Tests
            {
                [PerfFact]
                public void Sum() { }
            }
            """);

        (await repository.Test())["Sum"].Failed("nothing was measured");
    }
}
