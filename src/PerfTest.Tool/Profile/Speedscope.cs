using System.Globalization;
using Diagnostics.Tracing.StackSources;
using Microsoft.Diagnostics.Symbols;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Etlx;
using Microsoft.Diagnostics.Tracing.Stacks;
using Microsoft.Diagnostics.Tracing.Stacks.Formats;

namespace PerfTest.Cli;

internal static class Speedscope
{
    /// <summary>The worker's method that runs the slices. Start-up, set-up and warm-up lie before its first sample.</summary>
    private const string MeasuredFrame = "SliceServer.RunSlices";

    /// <summary>Returns the file that it wrote.</summary>
    public static string Convert(string trace, string folder)
    {
        using var log = new TraceLog(TraceLog.CreateFromEventPipeDataFile(trace, options: new TraceLogOptions { ContinueOnError = true }));
        using var symbols = new SymbolReader(TextWriter.Null, nt_symbol_path: "");
        var stacks = new MutableTraceEventStackSource(log) { OnlyManagedCodeStacks = true };
        new SampleProfilerThreadTimeComputer(log, symbols) { IncludeEventSourceEvents = false }.GenerateThreadTimeStacks(stacks);

        List<double> times = [];
        stacks.ForEach(sample => times.AddRange(IsMeasured(stacks, sample.StackIndex) ? [sample.TimeRelativeMSec] : []));

        // A cold start has no slices, and all of it is of interest.
        var window = times.Count == 0 ? new FilterParams() : new FilterParams
        {
            StartTimeRelativeMSec = times.Min().ToString(CultureInfo.CurrentCulture),
            EndTimeRelativeMSec = times.Max().ToString(CultureInfo.CurrentCulture),
        };
        var file = Path.Combine(folder, Path.GetFileNameWithoutExtension(trace) + ".speedscope.json");
        SpeedScopeStackSourceWriter.WriteStackViewAsJson(new FilterStackSource(window, stacks, ScalingPolicyKind.TimeMetric), file);
        return file;
    }

    private static bool IsMeasured(StackSource stacks, StackSourceCallStackIndex stack) => stack != StackSourceCallStackIndex.Invalid
        && (stacks.GetFrameName(stacks.GetFrameIndex(stack), verboseName: false).Contains(MeasuredFrame, StringComparison.Ordinal) || IsMeasured(stacks, stacks.GetCallerIndex(stack)));
}
