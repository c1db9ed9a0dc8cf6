using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.Loader;

namespace PerfTest.Verdicts;

/// <summary>Perfolizer and Pragmastat, from copies embedded here and loaded apart from any that the user references.</summary>
internal static class Stats
{
    private static readonly Type Library = new PrivateContext().LoadFromAssemblyName(new AssemblyName("PerfTest.Statistics")).GetType("PerfTest.Statistics.Library", throwOnError: true)!;
    private static readonly ConcurrentDictionary<(int, double), double> StudentQuantiles = new();

    /// <summary>The Hodges-Lehmann estimate: nearly as precise as a mean, and unmoved by a few wild values.</summary>
    public static Func<double[], double> Center { get; } = Bind<Func<double[], double>>("Center");

    /// <summary>Signed-rank bounds on the center, for a two-sided error rate of at least 2^(1-n).</summary>
    public static Func<double[], double, (double Lower, double Upper)> CenterBounds { get; } = Bind<Func<double[], double, (double, double)>>("CenterBounds");

    public static Func<double[], double, double> Quantile { get; } = Bind<Func<double[], double, double>>("Quantile");

    /// <summary>Positive values, split by the mode that they belong to.</summary>
    public static Func<double[], double[][]> Modes { get; } = Bind<Func<double[], double[][]>>("Modes");

    /// <summary>Tukey's fence, this many interquartile ranges above the upper quartile.</summary>
    public static Func<double[], double, double> UpperFence { get; } = Bind<Func<double[], double, double>>("UpperFence");

    /// <summary>The last index of each stretch but the final one, by ED-PELT, for stretches of at least this length.</summary>
    public static Func<double[], int, int[]> ChangePoints { get; } = Bind<Func<double[], int, int[]>>("ChangePoints");

    private static Func<int, double, double> StudentQuantile { get; } = Bind<Func<int, double, double>>("StudentQuantile");

    public static double Median(IEnumerable<double> values) => Quantile([.. values], 0.5);

    public static double StandardError(double[] values)
    {
        var mean = values.Average();
        return Math.Sqrt(values.Sum(value => (value - mean) * (value - mean)) / (values.Length - 1) / values.Length);
    }

    /// <summary>Student's bounds on the mean, each of which is wrong at the given rate.</summary>
    public static (double Lower, double Upper) MeanBounds(double[] values, double oneSidedRate)
    {
        var margin = StandardError(values) * StudentQuantiles.GetOrAdd((values.Length - 1, 1 - oneSidedRate), key => StudentQuantile(key.Item1, key.Item2));
        return (values.Average() - margin, values.Average() + margin);
    }

    /// <summary>The least-squares slope.</summary>
    public static double Slope(IReadOnlyCollection<(double X, double Y)> points)
    {
        var meanX = points.Average(point => point.X);
        return points.Sum(point => (point.X - meanX) * point.Y) / points.Sum(point => (point.X - meanX) * (point.X - meanX));
    }

    private static T Bind<T>(string method)
        where T : Delegate => Library.GetMethod(method)!.CreateDelegate<T>();

    private sealed class PrivateContext() : AssemblyLoadContext("PerfTest.Statistics")
    {
        protected override Assembly? Load(AssemblyName assemblyName)
        {
            using var image = typeof(Stats).Assembly.GetManifestResourceStream(assemblyName.Name + ".dll");
            return image is null ? null : LoadFromStream(image);
        }
    }
}
