using System.Globalization;
using PerfTest.Builds;
using PerfTest.Measuring;
using PerfTest.Sampling;
using PerfTest.Verdicts;

namespace PerfTest.Baselines;

/// <summary>The accepted state of one test method on one target framework. docs/baselines.md describes the format.</summary>
internal sealed record BaselineFile
{
    public const int CurrentFormat = 1;

    public required int Format { get; init; }

    public required string Test { get; init; }

    public required BaselineRow[] Rows { get; init; }
}

internal sealed record BaselineRow
{
    public required string Row { get; init; }

    public required ReferenceIdentity Reference { get; init; }

    /// <summary>A hash of the test's own code, to say when that is what changed.</summary>
    public string? Body { get; init; }

    public required Machine Environment { get; init; }

    public required BaselineStage[] Stages { get; init; }
}

internal sealed record BaselineStage
{
    public required string Name { get; init; }

    public StoredTime? Time { get; init; }

    public required double AllocatedBytes { get; init; }

    public StoredCollections? CollectionsPer1000Calls { get; init; }

    public IReadOnlyDictionary<string, double>? Counters { get; init; }

    /// <summary>All but the time.</summary>
    public static BaselineStage Of(string name, IReadOnlyCollection<Launch> launches)
    {
        var amounts = Amounts.Of(launches);
        return new BaselineStage
        {
            Name = name,
            AllocatedBytes = amounts.Bytes,
            CollectionsPer1000Calls = StoredCollections.Of(launches),
            Counters = amounts.Counters.Count > 0 ? amounts.Counters.ToDictionary(counter => counter.Key, counter => Math.Round(counter.Value, 6)) : null,
        };
    }

    /// <summary>To four digits: the rest is noise that would only lengthen diffs.</summary>
    public static double Rounded(double value) => double.Parse(value.ToString("G4", CultureInfo.InvariantCulture), CultureInfo.InvariantCulture);
}

/// <summary>Statistics over launches, in nanoseconds a call.</summary>
internal sealed record StoredTime
{
    /// <summary>The label of the style under which it was measured.</summary>
    public required string Measure { get; init; }

    public required double MedianNs { get; init; }

    public required double MinNs { get; init; }

    public required double MaxNs { get; init; }

    public required int Launches { get; init; }

    /// <summary>What <see cref="MachinePace"/> took at the time.</summary>
    public double? PaceNs { get; init; }

    /// <summary>The best that the loop of <see cref="CoreProbe"/> took at the time.</summary>
    public double? WideLoopNs { get; init; }

    /// <summary>What it took beside a typical launch.</summary>
    public double? UsualWideLoopNs { get; init; }

    /// <summary>True if other work made the launches slow. A slowdown could hide behind such times, so they are not compared with.</summary>
    public bool? Disturbed { get; init; }

    public static StoredTime Of(string measure, IEnumerable<Launch> launches)
    {
        double[] times = [.. launches.Select(launch => launch.Nanoseconds)];
        return new StoredTime
        {
            Measure = measure,
            MedianNs = BaselineStage.Rounded(Stats.Median(times)),
            MinNs = BaselineStage.Rounded(times.Min()),
            MaxNs = BaselineStage.Rounded(times.Max()),
            Launches = times.Length,
        };
    }
}

internal sealed record StoredCollections(double Gen0, double Gen1, double Gen2)
{
    /// <summary>Null if there were none.</summary>
    public static StoredCollections? Of(IEnumerable<Launch> launches)
    {
        var slices = launches.SelectMany(launch => launch.Slices).ToList();
        return slices.Exists(slice => slice.Gen0 > 0) ? new(Rate(slice => slice.Gen0), Rate(slice => slice.Gen1), Rate(slice => slice.Gen2)) : null;

        double Rate(Func<Slice, int> count) => BaselineStage.Rounded(1000.0 * slices.Sum(count) / slices.Sum(slice => slice.Calls));
    }
}
