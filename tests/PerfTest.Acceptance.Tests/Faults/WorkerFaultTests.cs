using System.Globalization;

namespace PerfTest.Acceptance.Faults;

public class WorkerFaultTests
{
    private const string Faults = """
        using System.Diagnostics;

        public class Faults
        {
            private int calls;

            [PerfFact] public void ThrowsLate() => Perf.Consume(++calls < 1000 ? 0 : throw new InvalidDataException("call 1000"));
            [PerfFact] public void AssertsAfter() => Assert.Equal(1, Perf.Measure(() => 2));
            [PerfFact] public void ExitsWithZero() => Environment.Exit(0);
            [PerfFact] public int Overflows() => Deeper(1);
            [PerfFact] public void RunsOutOfMemory() { var kept = new List<byte[]>(); while (true) kept.Add(new byte[1 << 24]); }
            [PerfFact] public void CrashesOnAnotherThread() { var thread = new Thread(() => throw new InvalidDataException("elsewhere")); thread.Start(); thread.Join(); }
            [PerfFact(Timeout = 500)] public Task HangsAtOnce() => Task.Delay(-1);
            [PerfFact(Timeout = 1000)] public Task HangsLater() => ++calls < 10 ? Task.CompletedTask : Task.Delay(-1);
            [PerfFact] public async void AsyncVoid() => await Task.Yield();
            [PerfFact] public void Nests() => Perf.Measure(() => Perf.Measure("inner", () => 1));
            [PerfFact] public void RepeatsAStage() { Perf.Measure(() => 1); Perf.Measure(() => 2); }
            [PerfFact] public void DiesAndLeavesAChild() { StartChild("child-of-the-dead"); Environment.FailFast("on purpose"); }
            [PerfFact] public void IsKilled() { Assert.Equal("1000\n", File.ReadAllText("/proc/self/oom_score_adj")); Process.GetCurrentProcess().Kill(); }

            [PerfFact(MaxRegression = "off")] public void Floods() { Console.WriteLine(new string('x', 2000)); Console.Error.WriteLine(new string('y', 2000)); }
            [PerfFact(MaxRegression = "off")] public void ReadsInput() => Assert.Null(Console.ReadLine());
            [PerfFact(MaxRegression = "off")] public void BlocksTheFinalizer() { _ = new Blocker(); GC.Collect(); Perf.Measure(() => ++calls); }
            [PerfFact(MaxRegression = "off")] public void LeavesAThreadAndAChild() { new Thread(() => Thread.Sleep(-1)).Start(); StartChild("child-of-the-living"); Perf.Measure(() => ++calls); }
            [PerfFact(MaxTime = "1s")] public void OpensOneFile() { using var file = File.Create(Path.Combine(Folder, "exclusive")); Thread.Sleep(1); }

            [PerfFact(MaxRegression = "off")] public void Waits() { StartChild("child-of-the-waiting"); Note("host", File.ReadAllText("/proc/self/stat").Split(' ')[3]); Note("worker", Environment.ProcessId); Thread.Sleep(-1); }

            private static string Folder => Environment.GetEnvironmentVariable("NOTES")!;
            private static int Deeper(int depth) => Deeper(depth + 1) + Deeper(depth + 2);
            private static void Note(string name, object id) { File.WriteAllText(Path.Combine(Folder, name + ".tmp"), id.ToString()); File.Move(Path.Combine(Folder, name + ".tmp"), Path.Combine(Folder, name), true); }
            private static void StartChild(string name) => Note(name, Process.Start("sleep", "600").Id);

            private sealed class Blocker { ~Blocker() => Thread.Sleep(-1); }
        }
        """;

    [LinuxFact]
    public async Task Each_fault_fails_only_its_own_test_and_leaves_nothing_behind()
    {
        using var repository = await UserRepository.Create(Framework.Xunit);
        repository.Write("tests/Shop.Tests/Faults.cs", Faults);
        repository.Write("tests/Shop.Tests/runtimeconfig.template.json", """{ "configProperties": { "System.GC.HeapHardLimit": 400000000 } }""");
        var notes = Directory.CreateDirectory(repository.Beside("notes")).FullName;

        var run = await repository.Test(new TestOptions { Filter = "FullyQualifiedName!~Waits", Variables = ["PERFTEST_UPDATE=1", $"NOTES={notes}"] });

        run["ThrowsLate"].Failed("InvalidDataException", "call 1000", "Faults.cs:line 7");
        run["AssertsAfter"].Failed("Assert.Equal() Failure");
        run["ExitsWithZero"].Failed("exited with code 0 while making the first call");
        run["Overflows"].Failed("Stack overflow", "Faults.Deeper");
        run["RunsOutOfMemory"].Failed("OutOfMemoryException");
        run["CrashesOnAnotherThread"].Failed("Unhandled exception", "elsewhere");
        run["HangsAtOnce"].Failed("timed out after 500 ms while making the first call");
        run["HangsLater"].Failed("timed out after 1.00 s while warming up");
        run["AsyncVoid"].Failed("async void");
        run["Nests"].Failed("cannot be nested");
        run["RepeatsAStage"].Failed("two stages without a name");
        run["DiesAndLeavesAChild"].Failed("on purpose");
        run["IsKilled"].Failed("was killed", "memory runs out", "while making the first call");
        string[] survivors = ["BlocksTheFinalizer", "Floods", "LeavesAThreadAndAChild", "ReadsInput"];
        Assert.All([.. survivors, "OpensOneFile"], name => Assert.InRange(run[name].Passed().Text.Length, 1, 10_000));
        Assert.Equal(survivors, repository.Baselines().Keys.Select(file => file.Split('.')[^2]));
        await Gone(notes, "child-of-the-dead", "child-of-the-living");

        // The run ends while it holds the machine's lock and a worker hangs: first by kill -9, then by Ctrl+C.
        var (baselines, temporary) = (repository.Baselines(), Directory.CreateDirectory(repository.Beside("tmp")).FullName);
        foreach (var signal in (string[])["kill -9 $(cat host)", "kill -INT -$(cut -d ' ' -f 5 /proc/$(cat host)/stat)"])
        {
            // In a process group of its own, as under a terminal.
            string[] command = ["--wait", "env", "--default-signal", "dotnet", "test", UserRepository.TestProject, "-c", "Release", "--no-build", "--filter", "Waits"];
            var stopped = repository.Command("setsid", command, $"NOTES={notes}", $"TMPDIR={temporary}", "PERFTEST_UPDATE=1").Finish();
            await Until(() => File.Exists(Path.Combine(notes, "worker")) || stopped.IsCompleted, TimeSpan.FromMinutes(10));
            await Shell.Command("sh", notes, ["-c", signal], []).Succeed();

            Assert.NotEqual(0, (await stopped).ExitCode);
            await Gone(notes, "host", "worker", "child-of-the-waiting");
            Assert.Equal(baselines, repository.Baselines());

            // After Ctrl+C the logger races the SDK, which kills it, to delete its one folder.
            var mayStay = signal.Contains("-INT") ? "perftest-run-" : null;
            Assert.DoesNotContain(Directory.GetFileSystemEntries(temporary, "perftest*"), entry => mayStay is null || !entry.Contains(mayStay));
            Array.ForEach(Directory.GetFiles(notes), File.Delete);
        }

        // On one core, where there is no other to pin a worker to.
        string[] last = ["-c", $"{Thread.GetCurrentProcessorId()}", "dotnet", "test", UserRepository.TestProject, "-c", "Release", "--no-build", "--filter", "ReadsInput"];
        Assert.Contains("1 compared, 0 regressed", await repository.Command("taskset", last).Succeed());
    }

    private static int Id(string notes, string name) => int.Parse(File.ReadAllText(Path.Combine(notes, name)), CultureInfo.InvariantCulture);

    // A dead process that nobody has reaped yet has an empty command line.
    private static Task Gone(string notes, params string[] names) => Until(
        () => names.All(name => Record.Exception(() => Assert.NotEmpty(File.ReadAllText($"/proc/{Id(notes, name)}/cmdline"))) is not null && Id(notes, name) > 0),
        TimeSpan.FromSeconds(30));

    private static async Task Until(Func<bool> condition, TimeSpan patience)
    {
        using var timeout = new CancellationTokenSource(patience);
        while (!condition())
        {
            await Task.Delay(50, timeout.Token);
        }
    }
}
