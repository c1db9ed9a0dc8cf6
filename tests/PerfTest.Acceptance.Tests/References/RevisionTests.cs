using System.Diagnostics;
using System.Globalization;

namespace PerfTest.Acceptance.References;

public class RevisionTests
{
    [Fact, Trait("Run", "Thorough")]
    public async Task Any_revision_can_be_compared_with_and_bisect_finds_the_slow_commit()
    {
        using var shop = await Shop.Create();
        await shop.Commit("Release");
        await shop.Git("tag", "v1.0");
        await shop.Commit("Tidy up");
        shop.SetWork(8);
        var culprit = await shop.Commit("Simplify the cart");
        shop.AddTest("[PerfFact] public void Added() => Perf.Consume(Cart.Total());");
        await shop.Commit("Add a test");

        var run = await shop.Test("PERFTEST_AGAINST=v1.0", "CI=true");
        run["Total"].Failed("slower than v1.0", "\"Release\"");
        Assert.Contains("is new since v1.0", run["Added"].Text);
        Assert.NotEqual("Failed", run["Added"].Outcome);
        Assert.Empty(shop.Baselines());

        // A git alias runs the manual's script in git's own shell, which Windows has too.
        shop.Write("../bisect.sh", Manual.Blocks("docs/references.md", "sh").Single(block => block.Contains("git bisect run", StringComparison.Ordinal)));
        Assert.Contains($"{culprit} is the first bad commit", await shop.Git("-c", "alias.script=!sh -e ../bisect.sh", "script"));
    }

    [Fact, Trait("Run", "Thorough")]
    public async Task A_build_dies_with_a_killed_host_and_the_next_run_recovers()
    {
        using var shop = await Shop.Create();
        var ids = shop.Beside("ids");
        shop.AddToProject(UserRepository.LibraryProject, """
            <UsingTask TaskName="Hang" TaskFactory="RoslynCodeTaskFactory" AssemblyFile="$(MSBuildToolsPath)/Microsoft.Build.Tasks.Core.dll">
              <Task><Code Type="Fragment" Language="cs">
                var file = Environment.GetEnvironmentVariable("HANG");
                File.WriteAllText(file + "~", Environment.GetEnvironmentVariable("PERFTEST_BUILD_HOST") + " " + System.Diagnostics.Process.GetCurrentProcess().Id);
                File.Move(file + "~", file);
                System.Threading.Thread.Sleep(600000);
              </Code></Task>
            </UsingTask>
            <Target Name="Hang" AfterTargets="Build" Condition="'$(HANG)' != '' and '$(PerfTestOutput)' != ''"><Hang /></Target>
            """);
        await shop.Commit("Start");

        var killed = shop.Command("dotnet", ["test", "-c", "Release"], "PERFTEST_AGAINST=HEAD", $"HANG={ids}").Finish();
        while (!File.Exists(ids) && !killed.IsCompleted)
        {
            await Task.Delay(200);
        }

        Assert.True(File.Exists(ids), killed.IsCompleted ? (await killed).Console : "");
        var processes = shop.Read(ids).Split(' ').Select(id => Process.GetProcessById(int.Parse(id, CultureInfo.InvariantCulture))).ToList();
        processes[0].Kill();
        Assert.NotEqual(0, (await killed).ExitCode);
        Assert.True(processes[1].WaitForExit(TimeSpan.FromMinutes(1)), "The build outlived its host.");

        string[] temporary = [Path.Combine(shop.Cache, "perftest-v1", "work"), Path.Combine(shop.Cache, "perftest-v1", "checkouts")];
        Assert.All(temporary, folder => Assert.NotEmpty(Directory.GetDirectories(folder)));
        (await shop.Test("PERFTEST_AGAINST=HEAD"))["Total"].Passed(Shop.SideBySide, "to restore and compile");
        Assert.Empty(temporary.SelectMany(Directory.GetDirectories));
    }
}
