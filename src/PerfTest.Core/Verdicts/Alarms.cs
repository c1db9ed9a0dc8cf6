using PerfTest.Measuring;
using PerfTest.Reports;
using PerfTest.Sampling;

namespace PerfTest.Verdicts;

internal enum AlarmKind
{
    SeveralModes,
    HighVariance,
    HeavyOutliers,
    NeverSettled,
    GrowingCost,
    GrowingHeap,
    NewGen2,
    EmptyBody,
    LazySequence,
    MissingWork,
}

/// <summary>Something that makes a number doubtful: what was seen, and what to do. It never fails a test.</summary>
internal sealed record Alarm(AlarmKind Kind, string Text);

/// <summary>An alarm needs every launch to show it, so that a hiccup of the machine raises none.</summary>
internal static class Alarms
{
    private const int FewestSlices = 16;
    private const long NotableHeapGrowth = 64 << 10;

    /// <param name="current">Launches of one body.</param>
    /// <param name="checks">The checks made on them.</param>
    /// <param name="baselineGen2">Whether the baseline had generation 2 collections; null without one.</param>
    public static List<Alarm> Raise(IReadOnlyList<Launch> current, IReadOnlyList<Check> checks, bool? baselineGen2)
    {
        List<Alarm> alarms = [];
        var first = current[0];
        Add(AlarmKind.LazySequence, launch => launch.SawLazySequence,
            () => "The result is a lazy sequence, so the work of enumerating it was not measured. End it with ToList(), or loop over it.");
        Add(AlarmKind.EmptyBody, launch => launch.Nanoseconds < (1.5 * launch.EmptyNanoseconds) + 0.3 && launch.EmptyNanoseconds > 0,
            () => "The body is no slower than an empty one, so the JIT may have removed its work. Read inputs from fields, and pass the result to Perf.Consume.");
        Add(AlarmKind.NeverSettled, launch => launch.Warmth == Warmth.NeverSettled,
            () => "The JIT was still compiling when warm-up ran out of time. If the body makes new code on every call, such as a compiled Regex or expression, build that once outside it.");
        Add(AlarmKind.GrowingHeap, launch => launch.HeapGrowth > NotableHeapGrowth && launch.HeapGrowth >= 8 * Calls(launch),
            () => $"The live heap grew by {Units.Bytes(first.HeapGrowth / Calls(first))} a call. Look for a leak, or give each call fresh state with Perf.Measure(setup, body).");
        Add(AlarmKind.NewGen2, launch => baselineGen2 == false && launch.Slices.Sum(slice => slice.Gen2) >= 2,
            () => "The body now causes generation 2 collections, which cost more in a program with a large heap. Look for a new array or string of 85,000 bytes or more.");
        if (checks.FirstOrDefault(check => check is { Metric: Metric.Time, Against: { } before } && before > 10 * check.Current) is { } gain)
        {
            alarms.Add(new Alarm(AlarmKind.MissingWork, $"The body is {Units.Factor(gain.Against!.Value / gain.Current)} faster than before. Check that it still does its work, and does not just hit a cache, before you accept this."));
        }

        // One launch cannot tell the body's pattern from the machine's.
        if (current.Count >= 2 && current.All(launch => launch.Slices.Count >= FewestSlices))
        {
            _ = Add(AlarmKind.GrowingCost, launch => IsRising(Times(launch)),
                    () => "Calls get slower as they go, so state probably carries over from one to the next. Give each call fresh state with Perf.Measure(setup, body).")
                || Add(AlarmKind.SeveralModes, launch => Modes(Times(launch)).Length > 1,
                    () => $"Calls run at several speeds ({string.Join(" and ", Modes(Times(first)).Select(Units.Time))}), and the mean describes none of them. Give each path a test or a row of its own.")
                || Add(AlarmKind.HeavyOutliers, launch => OutlierShare(Times(launch)) > 1.0 / 3,
                    () => $"A few slow calls take {Units.Percent(OutlierShare(Times(first)))} of the time. To guard them on their own, add a test with Percentile.")
                || Add(AlarmKind.HighVariance, launch => Scatter(Times(launch)) > 0.6,
                    () => $"Times scatter by {Units.Percent(Scatter(Times(first)))}, so small changes take long to see. Seed random inputs, and keep I/O and waits out of the measured part.");
        }

        return alarms;

        bool Add(AlarmKind kind, Func<Launch, bool> shows, Func<string> text)
        {
            var raised = current.All(shows);
            alarms.AddRange(raised ? [new Alarm(kind, text())] : []);
            return raised;
        }
    }

    private static double Calls(Launch launch) => launch.Slices.Sum(slice => slice.Calls);

    private static double[] Times(Launch launch) => [.. launch.Slices.Select(slice => Math.Max(slice.Nanoseconds / slice.Calls, 0.01))];

    /// <summary>Nearly every slice is slower than nearly all before it, and by enough to matter.</summary>
    private static bool IsRising(double[] times)
    {
        var rises = times.SelectMany((earlier, i) => times.Skip(i + 1).Select(later => later > earlier ? 1.0 : 0)).Average();
        var quarter = times.Length / 4;
        return rises > 0.85 && Stats.Median(times[^quarter..]) > 1.08 * Stats.Median(times[..quarter]);
    }

    /// <summary>The speeds of the modes that hold a fifth of the slices, if they lie at least twofold apart.</summary>
    private static double[] Modes(double[] times)
    {
        if (Stats.Quantile(times, 0.85) < 2 * Stats.Quantile(times, 0.15))
        {
            return [];
        }

        // The detector splits a tight cluster into modes that lie too close to matter.
        List<List<double>> clusters = [];
        foreach (var mode in Stats.Modes(times))
        {
            if (clusters.Count == 0 || Stats.Median(mode) >= 2 * Stats.Median(clusters[^1]))
            {
                clusters.Add([]);
            }

            clusters[^1].AddRange(mode);
        }

        return [.. clusters.Where(cluster => cluster.Count >= times.Length / 5).Select(Stats.Median)];
    }

    private static double OutlierShare(double[] times)
    {
        var fence = Math.Max(Stats.UpperFence(times, 3), 5 * Stats.Median(times));
        return times.Where(time => time > fence).Sum() / times.Sum();
    }

    private static double Scatter(double[] times) => (Stats.Quantile(times, 0.75) - Stats.Quantile(times, 0.25)) / Stats.Median(times);
}
