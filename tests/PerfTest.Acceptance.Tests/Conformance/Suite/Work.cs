namespace Shop;

/// <summary>The library under test. The story turns <see cref="Regressed"/> on.</summary>
public static class Work
{
    private const bool Regressed = false;

    public static ulong Compute()
    {
        var state = 1UL;
        for (var step = 0; step < (Regressed ? 20_000 : 2_000); step++)
        {
            state = (state * 6364136223846793005) ^ (state >> 29);
        }

        return state;
    }

    public static byte[] Allocate(bool affected = true) => new byte[Regressed && affected ? 4_000 : 1_000];
}
