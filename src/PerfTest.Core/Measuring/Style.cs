using System.Globalization;

namespace PerfTest.Measuring;

/// <summary>How a body is called and timed. The default is the mean of warmed calls on one thread.</summary>
internal sealed record Style(double Percentile = 0, int Threads = 0, bool ColdStart = false, bool AllSizes = false)
{
    /// <summary>What the time means. Times are comparable only under the same label.</summary>
    public string Label =>
        Percentile > 0 ? "p" + Percentile.ToString(CultureInfo.InvariantCulture)
        : Threads > 0 ? $"time on {Threads} threads"
        : ColdStart ? "first call"
        : "time";
}
