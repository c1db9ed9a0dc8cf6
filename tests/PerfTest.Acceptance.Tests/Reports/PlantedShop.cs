namespace PerfTest.Acceptance.Reports;

/// <summary>A library with ten regressions behind a compiler symbol, among harmless edits that every test also runs into.</summary>
/// <remarks>Only three are judged by time, which takes seven pairs of launches to fail. A counter leads to the same search sooner.</remarks>
internal static class PlantedShop
{
    /// <summary>Each test, with the method or type that its failure should name.</summary>
    public static readonly (string Test, string Culprit)[] Planted =
    [
        ("Loop", "Shop.Plain.Loop"), ("Inlined", "Shop.Plain.Rounds"), ("Lambda", "Shop.Plain.Lambda"), ("Async", "Shop.Plain.LoadAsync"), ("Generic", "Shop.Box.Find"),
        ("Overload", "Shop.Plain.Price"), ("Virtual", "Shop.Circle.Area"), ("Staged", "Shop.Plain.Query"), ("NewType", "Shop.Receipt"), ("Buffer", "Byte[]"),
    ];

    public static string Library(bool regressed) => (regressed ? "#define SLOW\n" : "") + """
        using System.Runtime.CompilerServices;
        namespace Shop;

        public static class Work
        {
            public static int Rounds;

            [MethodImpl(MethodImplOptions.NoInlining)]
            public static long Spin(int rounds) { Rounds = rounds; long x = 1; for (var i = 0; i < rounds; i++) x = x * 31 + (x >> 7) + i; return x; }
        }

        public static class Harmless
        {
        #if SLOW
            public static int Check(int n) => n < -1 ? -1 : n;
            public static int Prepare() => Enumerable.Range(0, 9).Select(n => n * n).Where(n => n > 3).Sum();
            public static int Unused() => Enumerable.Range(0, 99).Reverse().Sum();
        #else
            public static int Check(int n) => n < 0 ? 0 : n;
            public static int Prepare() => 1;
            public static int Unused() => 1;
        #endif
        }

        public sealed class Receipt { public long A, B, C, D; }
        public interface IShape { long Area(); }

        public static class Plain
        {
        #if SLOW
            public const int Size = 8000;
            public static long Loop() { long x = 0; for (var i = 0; i < 4; i++) x += Work.Spin(2000); return x; }
            public static long Query() => Work.Spin(2000) + Work.Spin(6000);
            public static object? Sell() => new Receipt();
        #else
            public const int Size = 2000;
            public static long Loop() => Work.Spin(2000);
            public static long Query() => Work.Spin(2000);
            public static object? Sell() => null;
        #endif
            private static int Rounds() => Size;
            public static long Inlined() => Work.Spin(Rounds());
            public static long Lambda() => ((Func<long>)(() => Work.Spin(Size)))();
            public static async ValueTask<long> LoadAsync() { await Task.CompletedTask; return Work.Spin(Size); }
            public static long Price(string name) => name.Length;
            public static long Price(int count) => Work.Spin(Size + count);
            public static byte[] Buffer() => new byte[Size];
        }

        public sealed class Box<T> { public long Find(T item) => Work.Spin(Plain.Size); }
        public sealed class Circle : IShape { public long Area() => Work.Spin(Plain.Size); }
        """;

    public const string Tests = """
        using Shop;
        namespace Shop.Tests;

        public class Planted
        {
            private readonly int prepared = Harmless.Prepare();
            private readonly Box<string> box = new();
            private readonly IShape shape = new Circle();

            private static void Use(long value) { Perf.Consume(Harmless.Check((int)value)); Perf.Count("rounds", Work.Rounds); }

            [PerfFact(MaxRegression = "100%")] public void Loop() => Use(Plain.Loop());
            [PerfFact(MaxRegression = "100%")] public void Inlined() => Use(Plain.Inlined());
            [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void Lambda() => Use(Plain.Lambda());
            [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public async Task Async() => Use(await Plain.LoadAsync());
            [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void Generic() => Use(box.Find("a"));
            [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void Overload() => Use(Plain.Price(1) + Plain.Price("a"));
            [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void Virtual() => Use(shape.Area());
            [PerfFact(MaxRegression = "100%")] public void Staged() { Plain.Loop(); Perf.Measure("query", () => Use(Plain.Query())); }
            [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void NewType() { Use(1); Perf.Consume(Plain.Sell()); }
            [PerfFact(MaxRegression = "off", MaxAllocationRegression = "10%")] public void Buffer() { Use(1); Perf.Consume(Plain.Buffer()); }
        }
        """;
}
