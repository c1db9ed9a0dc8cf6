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

    public static double[][] Modes(double[] values) =>
        [.. LowlandModalityDetector.Instance.DetectModes(new Sample(values)).Modes.Select(mode => mode.Values.ToArray())];

    public static double UpperFence(double[] values, double spreads) => TukeyOutlierDetector.Create(values, spreads).UpperFence;

    public static int[] ChangePoints(double[] values, int minDistance) => EdPeltChangePointDetector.Instance.GetChangePointIndexes(values, minDistance);
}
