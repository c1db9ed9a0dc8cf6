namespace PerfTest.Benchmarks.Workloads;

/// <summary>One build of the corpus.</summary>
/// <param name="Slowdown">The percentage of extra work that is planted.</param>
/// <param name="Edit">Which unrelated edit is made; 0 is none.</param>
internal sealed record Variant(int Slowdown, int Edit)
{
    // Between them they move metadata, compiled code and the heap, as everyday edits do.
    private static readonly string[] Edits =
    [
        "",
        "public static class Address { public static string Label(string name, string town) => $\"{name}, {town}\".Trim(); }",
        """
        internal static class Banner
        {
            public static int[]? Widths;

            [System.Runtime.CompilerServices.ModuleInitializer]
            public static void Prepare() => Widths = new int[1237];
        }
        """,
        $"public enum Aisle {{ {string.Join(", ", Enumerable.Range(0, 300).Select(i => $"Number{i}"))} }}",
        $$"""
        internal static class Tax
        {
            public static long Total;

            [System.Runtime.CompilerServices.ModuleInitializer]
            public static void Prepare()
            {
                // Often enough to be optimised, so that the code which is compiled next lands elsewhere.
                for (var i = 0; i < 200; i++) Total += Rate(i);
            }

            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            private static long Rate(int band) => {{string.Join(" + ", Enumerable.Range(3, 9).Select(i => $"band % {i}"))}};
        }
        """,
    ];

    public static Variant Accepted { get; } = new(0, 0);

    public string Source => $"namespace Shop;\n\n{Edits[Edit]}\n";

    /// <summary>Unchanged code is never the accepted binary: the rounds take the edits in turn.</summary>
    public static Variant For(int slowdown, int round) => new(slowdown, slowdown > 0 ? 0 : 1 + (round % (Edits.Length - 1)));
}
