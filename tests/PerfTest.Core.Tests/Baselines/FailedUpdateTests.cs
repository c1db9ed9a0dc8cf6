using System.Diagnostics;
using PerfTest.Baselines;
using PerfTest.Tests.Fakes;

namespace PerfTest.Tests.Baselines;

public class FailedUpdateTests
{
    private const int Rows = 20;
    private const string OwnDisk = "unshare -rm mount -t tmpfs tmpfs /mnt";

    [Fact]
    public void Kills_at_random_moments_lose_no_row_and_the_next_update_tidies_up() => KillUpdates(25);

    [Fact, Trait("Run", "Thorough")]
    public void Many_kills_lose_no_row() => KillUpdates(200);

    [LinuxFact(OwnDisk)]
    public void A_full_disk_is_named_and_loses_nothing() =>
        Assert.Contains("No space left on device", UpdateAfter("cat /dev/zero > \"$1/filler\" 2> /dev/null || true"));

    [LinuxFact(OwnDisk)]
    public void A_read_only_folder_is_named_and_loses_nothing() => Assert.Contains("Read-only file system", UpdateAfter("mount -o remount,ro,bind \"$1\""));

    private static void KillUpdates(int kills)
    {
        var folder = Directory.CreateTempSubdirectory("perftest-");
        var random = new Random(1);
        Update(folder.FullName, Rows);
        for (var kill = 0; kill < kills; kill++)
        {
            using var updater = Process.Start(new ProcessStartInfo("dotnet", [typeof(FailedUpdateTests).Assembly.Location, folder.FullName]) { RedirectStandardOutput = true })!;
            Assert.Equal("updating", updater.StandardOutput.ReadLine());
            Thread.SpinWait(random.Next(50_000));
            updater.Kill();
            updater.WaitForExit();

            Assert.Equal(Rows, BaselineFormat.Parse(File.ReadAllText(Store(folder.FullName).Path)).Rows.Length);
        }

        new BaselineStore(folder.FullName, Scene.Id with { Method = "Other" }).Write(Scene.Recorded);
        Assert.Equal(2, folder.GetFiles("*", SearchOption.AllDirectories).Length);
        folder.Delete(recursive: true);
    }

    /// <summary>Updates on a small disk that only this test sees, after a fault. Returns the error.</summary>
    private static string UpdateAfter(string fault)
    {
        var folder = Directory.CreateTempSubdirectory("perftest-");
        var (original, disk) = (folder.CreateSubdirectory("original").FullName, folder.CreateSubdirectory("disk").FullName);
        Update(original, Rows);
        var script = $"""
            mount -t tmpfs -o size=64k tmpfs "$1"
            cp -R "$2/." "$1"
            {fault}
            dotnet "$3" "$1"
            diff -r "$1/Shop.Tests" "$2/Shop.Tests"
            """;
        string[] arguments = ["-rm", "sh", "-ec", script, "sh", disk, original, typeof(FailedUpdateTests).Assembly.Location];
        using var shell = Process.Start(new ProcessStartInfo("unshare", arguments) { RedirectStandardOutput = true })!;
        var output = shell.StandardOutput.ReadToEnd();
        shell.WaitForExit();
        folder.Delete(recursive: true);

        Assert.True(shell.ExitCode == 0, output);
        Assert.Contains(Store(disk).Path, output);
        return output;
    }

    /// <summary>The process whose update fails. Test runners never call it.</summary>
    private static void Main(string[] folder)
    {
        try
        {
            Update(folder[0], 1);
            Console.WriteLine("updating");
            Update(folder[0], 10_000);
        }
        catch (PerfTestException exception)
        {
            Console.WriteLine(exception.Message);
        }
    }

    private static BaselineStore Store(string folder) => new(folder, Scene.Id);

    private static void Update(string folder, int times)
    {
        var row = new BaselineRow { Row = "", Reference = new("0123456789abcdef", null), Environment = Machine.Current, Stages = [] };
        for (var i = 0; i < times; i++)
        {
            Store(folder).Write(row with { Row = $"{i % Rows}" });
        }
    }
}
