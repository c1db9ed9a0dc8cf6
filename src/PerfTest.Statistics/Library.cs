using Perfolizer.Mathematics.Cpd;
using Perfolizer.Mathematics.Distributions.ContinuousDistributions;
using Perfolizer.Mathematics.Multimodality;
using Perfolizer.Mathematics.OutlierDetection;
using Perfolizer.Mathematics.QuantileEstimators;
using Pragmastat;

namespace PerfTest.Statistics;

/// <summary>
/// All that PerfTest takes from Perfolizer and Pragmastat. Core loads this assembly privately and binds to these methods by
/// name, so only the runtime's own types may appear in their signatures.
/// </summary>
internal static class Library
{
    public static double Center(double[] values) => Toolkit.Center(values);

    public static (double Lower, double Upper) CenterBounds(double[] values, double misrate)
    {
        var bounds = Toolkit.CenterBounds(values, misrate);
        return (bounds.Lower, bounds.Upper);
    }

    public static double Quantile(double[] values, double probability) =>
        SimpleQuantileEstimator.Instance.Quantile(new Sample(values), probability).NominalValue;

    public static double StudentQuantile(int degreesOfFreedom, double probability) => new StudentDistribution(degreesOfFreedom).Quantile(probability);

    public static double[][] Modes(double[] values)
    {
        // The detector refuses ties and sees no peak at the edge of the range, so values are nudged and the range widened.
        var (low, high) = (values.Min() / 2, values.Max() * 2);
        var sample = new Sample([low, high, .. values.Select((value, i) => value * (1 + (i * 1e-6)))]);
        try
        {
            return [.. LowlandModalityDetector.Instance.DetectModes(sample).Modes.Select(mode => mode.Values.Where(value => value != low && value != high).ToArray()).Where(mode => mode.Length > 0)];
        }
        catch (InvalidOperationException)
        {
            // It found a peak in its smoothed density where there is no value.
            return [values];
        }
    }

    public static double UpperFence(double[] values, double spreads) => TukeyOutlierDetector.Create(values, spreads).UpperFence;

    public static int[] ChangePoints(double[] values, int minDistance) => EdPeltChangePointDetector.Instance.GetChangePointIndexes(values, minDistance);
}
