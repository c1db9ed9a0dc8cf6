namespace PerfTest.Tests.Fakes;

/// <summary>How launches of unchanged code scatter, as logarithms of their time.</summary>
/// <param name="Sigma">The usual scatter.</param>
/// <param name="OffShare">The share of launches that land far off, and stay there.</param>
/// <param name="OffBy">How far.</param>
internal sealed record Noise(double Sigma, double OffShare = 0, double OffBy = 0.2)
{
    public double Launch(Random random) =>
        (Sigma * Math.Sqrt(-2 * Math.Log(1 - random.NextDouble())) * Math.Cos(2 * Math.PI * random.NextDouble()))
        + (random.NextDouble() < OffShare ? Math.Log(1 + OffBy) : 0);
}
