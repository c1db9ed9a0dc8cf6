using System.Text.RegularExpressions;

namespace PerfTest.Acceptance.References;

/// <summary>The code that these stories slow down. The limit is three times the baseline, so twice passes and four times fails.</summary>
internal static partial class Shop
{
    public const string Library = "src/Shop/Cart.cs";
    public const string Tests = "tests/Shop.Tests/CartTests.cs";
    public const string Record = "PERFTEST_UPDATE=1";
    public const string SideBySide = "side by side with";

    public static async Task<UserRepository> Create()
    {
        var shop = await UserRepository.Create(Framework.Xunit);
        shop.SetWork(1);
        shop.Write(Tests, """
            namespace Shop;
            public class CartTests
            {
                [PerfFact(MaxRegression = "200%")] public void Total() => Perf.Consume(Cart.Total());
                // More tests.
            }
            """);
        shop.Write("Shop.slnx", $"""<Solution><Project Path="{UserRepository.LibraryProject}" /><Project Path="{UserRepository.TestProject}" /></Solution>""");
        return shop;
    }

    public static void SetWork(this UserRepository shop, int times) => shop.Write(Library, Cart(times));

    /// <summary>A Debug build would be far over the limit.</summary>
    public static string Cart(int times) => $$"""
        namespace Shop;
        public static class Cart
        {
            public static long Total()
            {
                var steps = {{times}} * 5_000;
        #if DEBUG
                steps *= 20;
        #endif
                long total = 1;
                for (var i = 0; i < steps; i++) total = (total * 31) ^ (total >> 7) ^ i;
                return total;
            }
        }
        """;

    public static void AddTest(this UserRepository shop, string test) => shop.Replace(Tests, "// More tests.", test + "\n// More tests.");

    public static void AddToProject(this UserRepository shop, string project, string xml) => shop.Replace(project, "</Project>", xml + "</Project>");

    public static void AddPackage(this UserRepository shop, string project, string name, string version) =>
        shop.AddToProject(project, $"""<ItemGroup><PackageReference Include="{name}" Version="{version}" /></ItemGroup>""");

    /// <summary>Rules the stored times out, so only a reference can give a verdict on time.</summary>
    public static void PretendRecordedElsewhere(this UserRepository shop)
    {
        foreach (var (path, text) in shop.Baselines())
        {
            Assert.Matches(Cpu(), text);
            shop.Write(path, Cpu().Replace(text, "\"cpu\": \"A colleague's laptop\""));
        }
    }

    [GeneratedRegex("\"cpu\": \".*\"")]
    private static partial Regex Cpu();
}
