using System.Xml.Linq;

namespace PerfTest.Acceptance.References;

public class ConfigurationTests
{
    private const string Copy = "Measured an optimised copy";
    private static readonly TestOptions Debug = new() { Configuration = "Debug" };

    [Fact, Trait("Run", "Thorough")]
    public async Task Debug_Release_and_coverage_runs_share_one_baseline()
    {
        using var shop = await Shop.Create();
        shop.AddPackage(UserRepository.TestProject, "coverlet.collector", "10.1.1");
        shop.AddTest("[Fact] public void Ordinary() => Assert.NotEqual(0, Cart.Total());");
        shop.Replace(Shop.Tests, "=> Perf.Consume(Cart.Total());", """
            {
                Assert.NotEqual("1", Environment.GetEnvironmentVariable("CORECLR_ENABLE_PROFILING"));
                Assert.DoesNotContain(typeof(Cart).Assembly.GetTypes(), type => type.FullName!.Contains("Tracker"));
                Assert.True(File.Exists("../../../Shop.Tests.csproj"));
                Perf.Measure(() => Cart.Total());
            }
            """);

        (await shop.Test(Debug with { Variables = [Shop.Record] }))["Total"].Passed("recorded", Copy, "built in Debug");
        Assert.False(Directory.Exists(shop.PathOf("tests/Shop.Tests/bin/Release")));

        // Had the Debug build been recorded, this would be a great improvement.
        var release = (await shop.Test())["Total"].Passed("within its limit", "the build recorded on this machine");
        Assert.DoesNotContain(Copy, release.Text);

        (await Cover(shop, "XPlat Code Coverage")).Passed("within its limit", Copy, "Shop.dll is instrumented");
        (await Cover(shop, "Code Coverage;Format=cobertura")).Passed("within its limit");
        (await Cover(shop, "Code Coverage;Format=cobertura;EnableStaticManagedInstrumentation=True;EnableDynamicManagedInstrumentation=False"))
            .Passed("within its limit", Copy, "is instrumented");

        shop.Replace(Shop.Tests, "() => Cart.Total()", "() => Enumerable.Range(0, 8).Sum(_ => Cart.Total() % 7)");
        var edited = (await shop.Test(Debug))["Total"].Failed("slower than its baseline", Copy);
        Assert.Contains("The body of Total has changed", edited.Message.Split('\n')[0]);
    }

    private static async Task<TestResult> Cover(UserRepository shop, string collector)
    {
        var run = await shop.Test(new TestOptions { Arguments = ["--collect", collector] });
        var report = Directory.EnumerateFiles(run.ResultsFolder, "*.cobertura.xml", SearchOption.AllDirectories).First();
        var cart = XElement.Load(report).Descendants("class").Single(type => type.Attribute("name")!.Value == "Shop.Cart");
        Assert.Equal("1", cart.Attribute("line-rate")!.Value);
        return run["Total"];
    }
}
