using System.Text.RegularExpressions;
using PerfTest.Reports;

namespace PerfTest.Causes;

internal static partial class AllocatedTypes
{
    /// <summary>Sampling scatters a little growth over every type, so only a real part of the whole counts.</summary>
    private const double LeastShare = 0.15;

    /// <summary>The types whose bytes grew, the most first. Without a reference, those that take the most.</summary>
    public static IEnumerable<string> Lines(Observation? reference, Observation current)
    {
        var growths = current.Bytes.Select(type => (Type: type.Key, Bytes: type.Value - (reference?.Bytes.GetValueOrDefault(type.Key) ?? 0))).Where(type => type.Bytes >= 1).ToList();
        var least = LeastShare * growths.Sum(type => type.Bytes);
        return growths.Where(type => type.Bytes >= least).OrderByDescending(type => type.Bytes)
            .Select(type => $"{Readable(type.Type)} takes about {Units.Bytes(type.Bytes)}{(reference is null ? "" : " more")} a call");
    }

    /// <summary>From System.Collections.Generic.List`1[System.Int32] to List`1[Int32].</summary>
    private static string Readable(string type) => RuntimeNamespace().Replace(type, "");

    [GeneratedRegex(@"(?<![\w.])System\.(\w+\.)*")]
    private static partial Regex RuntimeNamespace();
}
