using System.Diagnostics;
using PerfTest.Baselines;

namespace PerfTest.Tests.Baselines;

public class KilledUpdateTests
{
    private const int Kills = 200, Rows = 20;

    [Fact]
    public void Kills_at_random_moments_lose_no_row_and_the_next_update_tidies_up()
    {
        var folder = Directory.CreateTempSubdirectory("perftest-");
        var random = new Random(1);
        Update(folder.FullName, Rows);
        for (var kill = 0; kill < Kills; kill++)
        {
            using var updater = Process.Start(new ProcessStartInfo("dotnet", [typeof(KilledUpdateTests).Assembly.Location, folder.FullName]) { RedirectStandardOutput = true })!;
            Assert.Equal("updating", updater.StandardOutput.ReadLine());
            Thread.SpinWait(random.Next(50_000));
            updater.Kill();
            updater.WaitForExit();

            Assert.Equal(Rows, BaselineFormat.Parse(File.ReadAllText(Store(folder.FullName).Path)).Rows.Length);
        }

        Update(folder.FullName, 1);
        Assert.Single(folder.GetFiles("*", SearchOption.AllDirectories));
        folder.Delete(recursive: true);
    }

    /// <summary>The process that is killed. Test runners never call it.</summary>
    private static void Main(string[] folder)
    {
        Update(folder[0], 1);
        Console.WriteLine("updating");
        Update(folder[0], 10_000);
    }

    private static BaselineStore Store(string folder) => new(folder, new TestId("Shop.Tests", "net10.0", "Shop.ParserTests", "Parse", ""));

    private static void Update(string folder, int times)
    {
        var row = new BaselineRow { Row = "", Reference = new("0123456789abcdef", null), Environment = Machine.Current, Stages = [] };
        for (var i = 0; i < times; i++)
        {
            Store(folder).Write(row with { Row = $"{i % Rows}" });
        }
    }
}
