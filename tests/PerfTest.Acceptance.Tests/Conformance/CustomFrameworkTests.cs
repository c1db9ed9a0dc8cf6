namespace PerfTest.Acceptance.Conformance;

public sealed class CustomFrameworkTests
{
    [Fact]
    public async Task An_xUnit_v2_framework_that_blocks_on_its_tests_has_them_measured()
    {
        using var repository = await UserRepository.Create(Framework.Xunit);
        repository.Write("tests/Shop.Tests/Tests.cs", """
            using System.Reflection;
            using Xunit.Abstractions;
            using Xunit.Sdk;

            [assembly: TestFramework("Blocking", "Shop.Tests")]

            public class Blocking(IMessageSink sink) : XunitTestFramework(sink)
            {
                protected override ITestFrameworkExecutor CreateExecutor(AssemblyName name) => new Executor(name, SourceInformationProvider, DiagnosticMessageSink);

                private class Executor(AssemblyName name, ISourceInformationProvider sources, IMessageSink sink) : XunitTestFrameworkExecutor(name, sources, sink)
                {
                    protected override void RunTestCases(IEnumerable<IXunitTestCase> cases, IMessageSink results, ITestFrameworkExecutionOptions options)
                    {
                        using var runner = new XunitTestAssemblyRunner(TestAssembly, cases, DiagnosticMessageSink, results, options);
                        runner.RunAsync().Wait();
                    }
                }
            }

            public class Tests
            {
                [PerfFact(MaxAllocated = "1KB")]
                public void Make() => Perf.Consume(new object());
            }
            """);

        (await repository.Test())["Make"].Passed("24 B");
    }
}
