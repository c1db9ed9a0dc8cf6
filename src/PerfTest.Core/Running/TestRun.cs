using System.Globalization;
using System.Reflection;
using PerfTest.Baselines;
using PerfTest.Builds;
using PerfTest.Causes;
using PerfTest.Reports;
using PerfTest.Sampling;
using PerfTest.Verdicts;
using PerfTest.Workers;

namespace PerfTest.Running;

/// <summary>The way of one test case from its options to its result: baseline and builds, then workers, then the update.</summary>
internal sealed class TestRun(TestCase test, CancellationToken cancellation)
{
    private readonly List<string> notes = [];

    public TestResult Run()
    {
        var project = TestProject.Of(test.Class.Assembly);
        var id = new TestId(project.AssemblyName, project.TargetFramework, test.Class.ToString(), test.Method.Name, test.Row);
        var result = new TestResult(id, Verdict.Failed) { FilterArguments = test.FilterArguments ?? Commands.Filter(id.MethodName) };
        try
        {
            var suite = Suite.Of(test.Class.Assembly);
            result = result with { IsCi = suite.Settings.IsCi, Updating = suite.Settings.Update != UpdateMode.Off, Revision = suite.Settings.Against };
            result = Measure(suite, TestPlan.From(TestPlan.OptionsOf(test.Attribute), test.Class, test.Method), result);
        }
        catch (NotMeasurableException exception)
        {
            result = result with { Verdict = Verdict.NotCompared, Problems = [exception.Message] };
        }
        catch (WorkerException exception)
        {
            var verdict = exception.Stopped.Reason == StopReason.Skipped ? Verdict.Skipped : Verdict.Failed;
            result = result with { Verdict = verdict, Problems = [exception.Message], StackTrace = exception.StackTrace, Output = exception.Stopped.Output };
        }
        catch (Exception exception) when (exception is not OperationCanceledException)
        {
            result = result with { Problems = [exception is PerfTestException ? exception.Message : exception.ToString()], StackTrace = (exception as PerfTestException)?.StackTrace };
        }

        return result with { Notes = [.. notes.Distinct()] };
    }

    private TestResult Measure(Suite suite, TestPlan plan, TestResult result)
    {
        var baseline = new Baseline(suite, plan, result.Test);
        var search = suite.Builds.Current(cancellation);
        notes.AddRange(search.Notes);
        var own = new Target(search.Build ?? throw new NotMeasurableException(search.Description), CreateJob(plan));

        var found = new Lazy<BuildSearch>(() => suite.Settings.Against is { } revision
            ? suite.Builds.AtRevision(revision, cancellation)
            : suite.Builds.FindReference(baseline.Row!.Reference, baseline.Path, cancellation));
        var compares = plan.UsesBaseline && (baseline.Row is not null || suite.Settings.Against is not null);
        if (compares && (plan.MaxRegression is not null || baseline.Row is null))
        {
            // Before the lock, so that other tests can measure while this one builds.
            _ = found.Value;
        }

        using var turn = new MachineLock(suite.Settings.LockName, cancellation);
        var basis = compares ? new Basis(baseline.Row, new Lazy<Reference>(() => Stage(suite, found.Value, own))) : null;
        var stages = new StageRuns(plan, own, basis, result.Updating, stage => CreateSampler(suite, baseline.Row, stage, StepAside));
        stages.Judge();

        var body = BodyHash.Of(own.Build, test.Method.DeclaringType!.FullName!, test.Method.Name);
        var bodyBefore = baseline.Row?.Body ?? (compares && found is { IsValueCreated: true, Value.Build: { } build } ? BodyHash.Of(build, test.Method.DeclaringType.FullName!, test.Method.Name) : null);
        result = result with { Verdict = stages.Verdict, BodyChanged = bodyBefore is not null && bodyBefore != body };
        if (baseline.ReasonToWrite(stages) is { } reason)
        {
            var recorded = stages.Record();
            baseline.Write(new BaselineRow { Row = test.Row, Reference = suite.Builds.Accept(own.Build), Body = body, Environment = Machine.Current, Stages = recorded });
            result = result with { Verdict = Verdict.Recorded, Written = baseline.RelativePath, WrittenBecause = reason };
        }

        notes.AddRange(result.Verdict == Verdict.Regressed ? plan.ExplainLimits(stages.Checks) : []);
        result = result with { Stages = stages.Results(), Problems = result.Written is null ? stages.Obstacles : [], Output = stages.Output };
        return new Investigation(new Watcher(suite.Project.Host, test.Timeout, cancellation), own, basis?.Reference).Explain(result);

        void StepAside(TimeSpan time)
        {
            turn.StepAside(time);

            // Another test may have put its own reference in the folder meanwhile.
            if (found is { IsValueCreated: true, Value.Build: { } reference })
            {
                suite.Builds.Stage(reference);
            }
        }
    }

    private Reference Stage(Suite suite, BuildSearch search, Target own)
    {
        notes.AddRange(search.Notes);
        return new Reference(search.Build is null ? null : new Target(suite.Builds.Stage(search.Build), own.Job, IsOtherSide: true), search.Description, search.IsRecordedBuild, search.LacksProject);
    }

    private Sampler CreateSampler(Suite suite, BaselineRow? row, string? stage, Action<TimeSpan> sleep)
    {
        var sampler = new Sampler(stage, suite.Project.Host, test.Timeout, cancellation) { Sleep = sleep };
        if (row?.Stages.FirstOrDefault(stored => stage is null || stored.Name == stage)?.Time is { Measure: "time" } time)
        {
            sampler.Expect(time.MedianNs);
        }

        return sampler;
    }

    private Job CreateJob(TestPlan plan) => new(test.Adapter.AssemblyQualifiedName!, test.Class.Assembly.GetName().Name!, test.Class.FullName!, test.Method.Name, test.Row)
    {
        Signature = Methods.SignatureOf(test.Method),
        Style = plan.Style,
        Culture = CultureInfo.CurrentCulture.Name,
        UICulture = CultureInfo.CurrentUICulture.Name,
        ConfigFile = AppContext.GetData(Worker.ConfigFileKey) as string ?? $"{Assembly.GetEntryAssembly()?.GetName().Name}.dll.config",
        Settings = test.Settings,
    };
}
