namespace Shop;

/// <summary>
/// The slowdown that is planted. Every workload repeats a unit of its own work a number of times that it keeps in a field,
/// so a slower build runs the same machine code for longer.
/// </summary>
public static class Plant
{
    public const int Percent = 0;

    public static bool IsSet => Percent > 0;

    /// <summary>Exact for steps of 5% if the count is a multiple of 20, and for steps of 1% if it is one of 100.</summary>
    public static int Times(int count) => count * (100 + Percent) / 100;
}
