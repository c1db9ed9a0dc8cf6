using System.IO.Compression;

namespace PerfTest.Acceptance.References;

public class UpgradeTests
{
    [Fact, Trait("Run", "Thorough")]
    public async Task Two_frameworks_keep_apart_and_a_runtime_patch_fails_nothing()
    {
        using var shop = await Shop.Create();

        // Without a desktop workload, the second one builds and runs on any system.
        shop.Replace("Directory.Build.props", "<TargetFramework>net11.0</TargetFramework>", "<TargetFrameworks>net11.0;net11.0-windows</TargetFrameworks>");
        await shop.Commit("Start");
        var both = new TestOptions { Configuration = "Debug", Arguments = ["-m:2"] };

        var recorded = await shop.Test(both with { Variables = [Shop.Record] });
        Assert.Equal(2, recorded.Results.Count);
        Assert.All(recorded.Results, result => result.Passed("recorded"));
        Assert.Equal(["net11.0", "net11.0-windows"], shop.Baselines().Keys.Select(path => path.Split('/')[2]).Order());
        foreach (var path in shop.Baselines().Keys)
        {
            shop.Replace(path, $"\"{Environment.Version.ToString(3)}\"", $"\"{Environment.Version.ToString(2)}.99\"");
        }

        await shop.Commit("Record");

        shop.Replace(Shop.Library, "#if DEBUG", "#if WINDOWS");
        var slowOnOne = await shop.Test(both with { Variables = ["CI=true", $"PERFTEST_CACHE={shop.Beside("empty")}"] });
        Assert.Single(slowOnOne.Results, result => result.Outcome == "Passed").Passed("within its limit", Shop.SideBySide, "\"Start\"");
        Assert.Single(slowOnOne.Results, result => result.Outcome == "Failed").Failed("slower than its baseline", "\"Start\"");
    }

    [Fact, Trait("Run", "Thorough")]
    public async Task Upgrading_PerfTest_fails_nothing_and_a_slower_package_fails()
    {
        using var shop = await Shop.Create();
        shop.Replace("nuget.config", "<packageSources>", """<packageSources><add key="local" value="../feed" />""");
        var fast = await PackCart(shop, 1);
        File.Delete(shop.PathOf(Shop.Library));
        shop.AddPackage(UserRepository.LibraryProject, "Shop.Cart", fast);
        (await shop.Test(Shop.Record))["Total"].Passed("recorded");

        // The version that was recorded with could not run even if it were asked to.
        var recordedWith = Directory.GetFiles(shop.Cache, "PerfTest.*.dll", SearchOption.AllDirectories);
        Assert.NotEmpty(recordedWith);
        Array.ForEach(recordedWith, file => File.WriteAllBytes(file, new byte[new FileInfo(file).Length]));
        shop.Replace(UserRepository.TestProject, Packages.Version, RepackPerfTest(shop));
        (await shop.Test())["Total"].Passed("within its limit", Shop.SideBySide);

        shop.Replace(UserRepository.LibraryProject, fast, await PackCart(shop, 8));
        (await shop.Test())["Total"].Failed("slower than its baseline", Shop.SideBySide);
    }

    private static async Task<string> PackCart(UserRepository shop, int times)
    {
        shop.Write("../cart/Cart.cs", Shop.Cart(times));
        shop.Write("../cart/Shop.Cart.csproj", """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net11.0</TargetFramework></PropertyGroup></Project>""");

        // Restored packages outlive the test, so a version must never stand for other code.
        var version = $"1.{times}.0-h{Checkout.Fingerprint([shop.PathOf("../cart/Cart.cs")])}";
        await shop.Command("dotnet", ["pack", "../cart", "-o", shop.Beside("feed"), $"-p:PackageVersion={version}", "-p:NuGetAudit=false"]).Succeed();
        return version;
    }

    private static string RepackPerfTest(UserRepository shop)
    {
        var next = Packages.Version + ".next";
        foreach (var name in new[] { "PerfTest.Core", Framework.Xunit.Package })
        {
            var unpacked = shop.Beside(name);
            ZipFile.ExtractToDirectory(Path.Combine(Packages.Feed, $"{name}.{Packages.Version}.nupkg"), unpacked);
            shop.Replace(Path.Combine(unpacked, name + ".nuspec"), $"<version>{Packages.Version}<", $"<version>{next}<");
            var nuspec = Path.Combine(unpacked, name + ".nuspec");
            shop.Write(nuspec, shop.Read(nuspec).Replace($"\"PerfTest.Core\" version=\"{Packages.Version}\"", $"\"PerfTest.Core\" version=\"{next}\""));
            ZipFile.CreateFromDirectory(unpacked, Path.Combine(shop.Beside("feed"), $"{name}.{next}.nupkg"));
        }

        return next;
    }
}
