using System.Runtime.InteropServices;
using PerfTest.Baselines;

namespace PerfTest.Benchmarks.Summary;

/// <summary>One run of one suite.</summary>
internal sealed record Sitting(string Suite, string Engine, string Arguments, string Hardware, double Minutes, string? Error)
{
    public const string File = "sittings";
}

/// <summary>The whole summary: every suite's tables, then what was run, so that results from different engines are not mixed unseen.</summary>
internal static class Overview
{
    public static string Hardware => $"{Machine.Current.Cpu}, {Environment.ProcessorCount} cores, {RuntimeInformation.OSDescription}, {RuntimeInformation.FrameworkDescription}";

    public static string Write(RawFiles raw)
    {
        var page = new Page();
        Array.ForEach(Suites.All, suite => suite.Summarise(raw, page));

        var sittings = raw.Read<Sitting>(Sitting.File);
        page.Heading("Runs");
        page.Paragraph(string.Join("; ", sittings.Select(sitting => sitting.Hardware).Distinct()));
        page.Table(
            ["Suite", "Engine", "Arguments", "Minutes", "Broke off"],
            sittings.Select(sitting => new[] { sitting.Suite, sitting.Engine, sitting.Arguments, $"{sitting.Minutes:0.0}", sitting.Error?.Split('\n')[0] ?? "" }));
        File.WriteAllText(Path.Combine(raw.Folder, "summary.md"), page.ToString());
        return page.ToString();
    }
}
