using PerfTest.Verdicts;

namespace PerfTest.Sampling;

/// <summary>What <see cref="CoreProbe"/> saw over the launches of a stage.</summary>
internal sealed class CoreCrowding
{
    private readonly List<double> launches = [];

    /// <summary>The best time that the loop had on any core.</summary>
    public double CalmNanoseconds { get; private set; } = double.MaxValue;

    /// <summary>Its time while a typical launch was measured.</summary>
    public double UsualNanoseconds => Stats.Median(launches);

    /// <param name="cpus">The cores that a launch has just run on. The worst of them stands for it, unless it ran alone.</param>
    /// <param name="whileAlone">The loop's time during the run alone, which then set the launch's time.</param>
    public void Watch(IEnumerable<int> cpus, double? whileAlone)
    {
        double[] times = [.. cpus.Distinct().Select(cpu => CoreProbe.Read(cpu).WideLoopNanoseconds)];
        launches.Add(whileAlone ?? times.Max());
        CalmNanoseconds = Math.Min(CalmNanoseconds, Math.Min(times.Min(), launches[^1]));
    }
}
