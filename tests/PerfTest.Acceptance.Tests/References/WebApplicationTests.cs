namespace PerfTest.Acceptance.References;

public class WebApplicationTests
{
    [Fact, Trait("Run", "Thorough")]
    public async Task A_rebuilt_web_application_finds_its_content_and_its_version()
    {
        using var shop = await Shop.Create();
        shop.Replace(UserRepository.LibraryProject, "Microsoft.NET.Sdk", "Microsoft.NET.Sdk.Web");
        shop.AddPackage(UserRepository.LibraryProject, "Nerdbank.GitVersioning", "3.10.94");
        shop.AddPackage(UserRepository.TestProject, "Microsoft.AspNetCore.Mvc.Testing", "11.0.1");
        shop.Write("version.json", """{ "version": "4.2" }""");
        shop.Write("src/Shop/wwwroot/prices.txt", "12.50");
        shop.Write("src/Shop/Program.cs", "var app = WebApplication.Create(args); app.UseStaticFiles(); app.Run();");
        shop.AddTest("""
            [PerfFact(MaxRegression = "200%", MaxAllocationRegression = "off")]
            public async Task Served()
            {
                using var site = new Microsoft.AspNetCore.Mvc.Testing.WebApplicationFactory<Program>();
                Assert.Equal("12.50", await site.CreateClient().GetStringAsync("prices.txt"));
                Assert.Equal(4, typeof(Cart).Assembly.GetName().Version!.Major);
                Perf.Measure(() => Cart.Total());
            }
            """);
        await shop.Commit("Start");

        var run = await shop.Test(new TestOptions { Configuration = "Debug", Filter = "Served", Variables = ["PERFTEST_AGAINST=HEAD", "ContinuousIntegrationBuild=true"] });

        run["Served"].Passed(Shop.SideBySide, "optimised copy");
    }
}
