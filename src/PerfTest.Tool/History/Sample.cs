using PerfTest.Baselines;

namespace PerfTest.Cli;

/// <summary>What one line of a plot is about. Times from different machines never share one.</summary>
internal sealed record Subject(string Test, string Project, string Measure, Machine Environment)
{
    public const string Allocated = "allocated";

    public static Subject Of(string assembly, string framework, string method, string row, string stage, string measure, Machine machine) => new(
        $"{method}{(row.Length > 0 ? $"({row})" : "")}{(stage.Length > 0 ? $" [{stage}]" : "")}",
        $"{assembly} ({framework})",
        measure,
        machine with { Runtime = string.Join('.', machine.Runtime.Split('.').Take(2)) });
}

/// <param name="When">The date of the commit, or the end of the test.</param>
/// <param name="Commit">The commit that holds the baseline, or that was checked out.</param>
/// <param name="Source">"baseline" or "result".</param>
/// <param name="Value">Nanoseconds or bytes a call.</param>
internal sealed record Sample(DateTime When, string? Commit, string Source, double Value);
