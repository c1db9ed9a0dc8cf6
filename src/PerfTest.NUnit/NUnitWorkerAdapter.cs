using System.Globalization;
using NUnit;
using NUnit.Framework;
using NUnit.Framework.Api;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using PerfTest.Workers;

namespace PerfTest;

/// <summary>Has NUnit load the one method and run the one row, with a stand-in for the body.</summary>
internal sealed class NUnitWorkerAdapter : IWorkerAdapter
{
    private const string Parameter = "parameter:";

    public static Dictionary<string, string> HostSettings() =>
        new(TestContext.Parameters.Names.Select(name => KeyValuePair.Create(Parameter + name, TestContext.Parameters[name]!)))
        {
            [FrameworkPackageSettings.RandomSeed] = Randomizer.InitialSeed.ToString(CultureInfo.InvariantCulture),
            [FrameworkPackageSettings.WorkDirectory] = TestContext.CurrentContext.WorkDirectory,
        };

    public void Run(Worker worker)
    {
        var runner = new NUnitTestAssemblyRunner(new DefaultTestAssemblyBuilder());
        foreach (var (test, row) in Rows.Below(runner.Load(worker.Class.Assembly, RunSettings(worker)), worker.Class, worker.Method))
        {
            if (worker.Wants(row))
            {
                test.Properties.Set(PropertyNames.Timeout, 0);
                test.Method = new MethodWrapper(worker.Class, new StandInMethod(test.Method.MethodInfo, worker)
                {
                    Result = ExpectedResult.Of(test),
                    HidesAttribute = attribute => attribute is PerfTestAttribute or IRepeatTest,
                });
                Report(runner.Run(TestListener.NULL, new Only(test)), worker);
                return;
            }
        }
    }

    private static Dictionary<string, object> RunSettings(Worker worker)
    {
        var host = worker.Job.Settings;
        var parameters = new Dictionary<string, string>();
        foreach (var (key, value) in host)
        {
            if (key.StartsWith(Parameter, StringComparison.Ordinal))
            {
                parameters[key[Parameter.Length..]] = value;
            }
        }

        // NUnit 3 knows a generic fixture by its name with the arity, and later versions by its name without.
        var fixture = worker.Class.FullName!.Split('[')[0];
        return new()
        {
            [FrameworkPackageSettings.LOAD] = new[] { $"{fixture}.{worker.Method.Name}", $"{fixture.Split('`')[0]}.{worker.Method.Name}" },
            [FrameworkPackageSettings.TestParametersDictionary] = parameters,
            [FrameworkPackageSettings.RandomSeed] = int.Parse(host[FrameworkPackageSettings.RandomSeed], CultureInfo.InvariantCulture),
            [FrameworkPackageSettings.WorkDirectory] = host[FrameworkPackageSettings.WorkDirectory],
            [FrameworkPackageSettings.RunOnMainThread] = true,
            [FrameworkPackageSettings.SynchronousEvents] = true,
        };
    }

    /// <summary>The test first, then its suites, whose one-time tear-down may have failed after it passed.</summary>
    private static void Report(ITestResult result, Worker worker)
    {
        foreach (var child in result.Children)
        {
            Report(child, worker);
        }

        if (!result.Test.IsSuite)
        {
            worker.ReportOutput(result.Output);
        }

        if (result.ResultState.Status == TestStatus.Failed)
        {
            worker.Fail(result.Message ?? "", result.StackTrace);
        }
        else if (result.ResultState.Status is TestStatus.Skipped or TestStatus.Inconclusive)
        {
            worker.Skip(result.Message ?? "");
        }
    }

    private sealed class Only(ITest wanted) : TestFilter
    {
        public override bool Match(ITest test) => test == wanted;

        public override TNode AddToXml(TNode parentNode, bool recursive) => parentNode.AddElement("id", wanted.Id);
    }
}
