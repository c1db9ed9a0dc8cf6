using System.Globalization;
using System.Reflection;
using PerfTest.Measuring;
using MethodBody = PerfTest.Measuring.MethodBody;

namespace PerfTest.Workers;

/// <summary>The one test that this process runs, as its adapter sees it.</summary>
internal sealed class Worker
{
    public const string HookNotCalled = "The test framework never called PerfTest's hook, so nothing was measured. This version of the framework, or an extension that takes over the test, is not supported.";

    /// <summary>Without this, ConfigurationManager names its file after the entry point, which here is PerfTest's own.</summary>
    public const string ConfigFileKey = "APP_CONFIG_FILE";

    /// <summary>A body that writes on every call would otherwise fill the report.</summary>
    private const int MostOutputCharacters = 4000;

    private Stopped? stopped;
    private string output = "";
    private bool hookCalled;

    private Worker(Job job, Channel channel, Type testClass, MethodInfo method)
    {
        (Job, Class, Method) = (job, testClass, method);
        Stages = new StageSelector(job, channel);
    }

    /// <summary>Null in the test host.</summary>
    public static Worker? Current { get; private set; }

    public Job Job { get; }

    public Type Class { get; }

    public MethodInfo Method { get; }

    public StageSelector Stages { get; }

    /// <summary>Runs the job and returns the last message to the host.</summary>
    public static Message Run(Job job, Channel channel)
    {
        try
        {
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.GetCultureInfo(job.Culture);
            CultureInfo.DefaultThreadCurrentUICulture = CultureInfo.GetCultureInfo(job.UICulture);
            AppContext.SetData(ConfigFileKey, Path.Combine(AppContext.BaseDirectory, job.ConfigFile));
            var assembly = Assembly.Load(new AssemblyName { Name = job.Assembly });
            var testClass = Type.GetType(job.Class, null, (from, name, _) => (from ?? assembly).GetType(name) ?? Type.GetType(name));
            if (testClass is null || Methods.Find(testClass, job.Method, job.Signature) is not { } method)
            {
                return new Stopped(StopReason.Missing, $"it has no test {job.Class}.{job.Method}");
            }

            Layout.Shuffle();
            Current = new Worker(job, channel, testClass, method);
            ((IWorkerAdapter)Activator.CreateInstance(Type.GetType(job.Adapter, throwOnError: true)!)!).Run(Current);
            return Current.LastMessage();
        }
        catch (Exception exception)
        {
            return Describe(exception);
        }
    }

    /// <summary>Whether this row, named by <see cref="Running.RowNames"/>, is the one to measure.</summary>
    public bool Wants(string row) => row == Job.Row;

    /// <summary>
    /// Takes the place of the framework's call of the test method, and blocks until the host has measured enough. Whatever
    /// the body throws comes out unwrapped, for the framework to treat as it always does.
    /// </summary>
    public void Measure(object? instance, MethodInfo method, object?[]? arguments)
    {
        hookCalled = true;

        // A framework's context would queue the continuations behind this blocked thread, and add its own cost to them.
        var context = SynchronizationContext.Current;
        SynchronizationContext.SetSynchronizationContext(null);
        try
        {
            Stages.RunTest(MethodBody.Create(instance, Job.Instead.Length > 0 ? Methods.Twin(Class, Job.Instead, method) : method, arguments ?? []));
        }
        catch (PerfTestException exception)
        {
            stopped ??= Describe(exception);
            throw;
        }
        finally
        {
            SynchronizationContext.SetSynchronizationContext(context);
        }
    }

    /// <summary>The framework failed the test, in its set-up, its body or its tear-down. The first report stands.</summary>
    public void Fail(string message, string? stackTrace) => stopped ??= new Stopped(StopReason.Failed, message, stackTrace ?? "");

    /// <summary>The framework skipped the test.</summary>
    public void Skip(string reason) => stopped ??= new Stopped(StopReason.Skipped, reason);

    /// <summary>What the test wrote through its framework.</summary>
    public void ReportOutput(string? text) =>
        output = text is { Length: > MostOutputCharacters } ? $"{text[..MostOutputCharacters]}\n[{text.Length - MostOutputCharacters} more characters]" : text ?? "";

    private static Stopped Describe(Exception exception) =>
        new(StopReason.Failed, exception is PerfTestException ? exception.Message : exception.ToString());

    private Message LastMessage()
    {
        if (stopped is not null)
        {
            return stopped with { Output = output };
        }

        if (!hookCalled)
        {
            return Job.Row.Length > 0
                ? new Stopped(StopReason.Missing, $"it has no row ({Job.Row}); rows must be the same in every process, so seed any random data")
                : new Stopped(StopReason.Failed, HookNotCalled);
        }

        return Stages.Outcome(output);
    }
}
