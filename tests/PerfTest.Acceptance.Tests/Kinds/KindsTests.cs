namespace PerfTest.Acceptance.Kinds;

/// <summary>Each kind of test passes sound code and fails the fault that it exists for. Every fault is fivefold or more, and waits are long beside what a busy machine adds to them.</summary>
public class KindsTests
{
    private const string Library = """
        public static class Code
        {
            public const bool Faulty = false;
            private static readonly object Gate = new();
            private static int calls;

            public static long Work(int steps) { long sum = steps; for (var i = 0; i < steps; i++) sum = (sum * 31) + (sum >> 7); return sum; }
            public static void Sleep() => Thread.Sleep(Faulty ? 50 : 5);
            public static void Spread() { ThreadPool.SetMinThreads(32, 32); Parallel.For(0, 8, new ParallelOptions { MaxDegreeOfParallelism = Faulty ? 1 : 8 }, _ => Thread.Sleep(20)); }
            public static long RarelySlow() => Work(++calls % 40 == 0 && Faulty ? 20_000 : 4000);
            public static void Serve() { if (Faulty) { lock (Gate) Thread.Sleep(20); } else Thread.Sleep(20); }
            public static long Start() => Work(++calls == 1 ? (Faulty ? 60_000_000 : 5_000_000) : 10);
            public static long Sum(int[] items) { long sum = 0; foreach (var item in items) sum += Work(Faulty ? items.Length : 4); return sum; }
            public static void Query() { for (var i = 0; i < (Faulty ? 11 : 1); i++) Queried(); }
            public static Action Queried = () => { };
            public static object? Kept;
            public static void Allocate() => Kept = Faulty ? new object() : null;
        }
        """;

    private const string Tests = """
        #pragma warning disable CS0162
        public class Timed
        {
            [PerfFact(MaxRegression = "100%")] public void AddedSleep() => Code.Sleep();
            [PerfFact(MaxRegression = "100%", MaxAllocationRegression = "off")] public void LostParallelism() => Code.Spread();
            [PerfFact(MaxRegression = "100%", Percentile = 99)] public long Tail() => Code.RarelySlow();
            [PerfFact(MaxRegression = "100%")] public long MeanOfTail() => Code.RarelySlow();
            [PerfFact(MaxRegression = "100%", Threads = 8)] public void NewLock() => Code.Serve();
            [PerfFact(MaxRegression = "100%", ColdStart = true)] public long Cold() => Code.Start();
            [PerfFact(MaxTime = "200us")] public long Budget() => Code.Work(Code.Faulty ? 10_000_000 : 10);
            [PerfFact(RelativeTo = nameof(Naive), MaxRatio = 0.33)] public long Ratio() => Code.Work(Code.Faulty ? 1000 : 100);
            [PerfFact(MaxComplexity = Complexity.Linear)] public void Growth() => Perf.Scale([40, 200, 1000], n => new int[n], Code.Sum);
            private long Naive() => Code.Work(1000);
        }

        public class Counted
        {
            [PerfFact(MaxRegression = "off")] public void Queries() { Code.Queried = () => Perf.Count("queries"); Code.Query(); Perf.Measure(Code.Query); }
            [PerfFact(MaxRegression = "off")] public void Stages() { Perf.Measure("sound", () => Code.Work(10)); Perf.Measure("faulty", Code.Allocate); }
            [PerfFact(MaxAllocated = "0B")] public void NoAllocation() => Code.Allocate();
            [PerfFact(MaxAllocated = "0B")] public async Task EmptyAsync() => await Task.CompletedTask;
        }

        public class Once
        {
            private readonly List<object> kept = [];
            private readonly SemaphoreSlim ask = new(0), answer = new(0);

            [PerfFact(MaxAllocated = "1KB")] public IEnumerable<int> Lazy() => kept.Select(item => 1);
            [PerfFact(MaxAllocated = "1KB")] public void Leak() { Code.Work(1000); kept.Add(new byte[100]); }
            [PerfFact(Percentile = 99)] public void TooQuick() { }
            [PerfFact(MaxComplexity = Complexity.Linear)] public void NoSizes() { }

            [PerfFact(MaxAllocated = "0B")]
            public void OnAnotherThread()
            {
                new Thread(() => { while (ask.Wait(-1)) { Code.Kept = new byte[1000]; answer.Release(); } }) { IsBackground = true }.Start();
                Perf.Measure(() => { ask.Release(); answer.Wait(); });
            }
        }
        """;

    [Fact]
    public async Task Each_kind_that_counts_passes_sound_code_and_fails_its_fault()
    {
        using var repository = await Create();

        var sound = await repository.Test(new TestOptions { Filter = "FullyQualifiedName!~Timed.", Variables = ["PERFTEST_UPDATE=1"] });

        Assert.All(sound.Results.Where(result => result.Method.StartsWith("Counted.", StringComparison.Ordinal)), result => result.Passed());
        Assert.Equal(["Queries", "Stages"], Recorded(repository));
        sound["Lazy"].Passed("Alarm: The result is a lazy sequence");
        sound["Leak"].Passed("Alarm: The live heap grew");
        sound["TooQuick"].Skipped("timer needs calls of");
        sound["NoSizes"].Failed("needs a call of Perf.Scale");
        sound["OnAnotherThread"].Failed("allocates 1.00 KB a call");

        var faulty = await WithFaults(repository, "Counted");

        faulty["Queries"].Failed("counts 11 \"queries\" a call, and its baseline counts 1.");
        Assert.DoesNotContain("[sound]", faulty["Stages"].Failed("Stages [faulty] allocates 24 B a call").Message);
        faulty["NoAllocation"].Failed("allocates 24 B a call, which is over its budget");
        faulty["EmptyAsync"].Passed("0 B");
    }

    [Fact, Trait("Run", "Thorough")]
    public async Task Each_kind_that_times_passes_sound_code_and_fails_its_fault()
    {
        using var repository = await Create();

        var sound = await repository.Test(new TestOptions { Filter = "FullyQualifiedName~Timed.", Variables = ["PERFTEST_UPDATE=1"] });

        Assert.All(sound.Results, result => result.Passed());
        Assert.Equal(["AddedSleep", "Cold", "LostParallelism", "MeanOfTail", "NewLock", "Tail"], Recorded(repository));

        var faulty = await WithFaults(repository, "Timed");

        faulty["AddedSleep"].Failed("slower than its baseline");
        faulty["LostParallelism"].Failed("slower than its baseline");
        faulty["Tail"].Failed("slower than its baseline (p99");
        faulty["MeanOfTail"].Passed("side by side");
        faulty["NewLock"].Failed("(time on 8 threads");
        faulty["Cold"].Failed("(first call");
        faulty["Budget"].Failed("over its budget (limit 200us)");
        faulty["Ratio"].Failed("the time of Naive (limit 0.33x)");
        faulty["Growth"].Failed("grows as n^", "worse than its limit of Linear");
    }

    private static async Task<UserRepository> Create()
    {
        var repository = await UserRepository.Create(Framework.Xunit);
        repository.Write("src/Shop/Code.cs", Library);
        repository.Write("tests/Shop.Tests/Kinds.cs", Tests);
        return repository;
    }

    private static IEnumerable<string> Recorded(UserRepository repository) => repository.Baselines().Keys.Select(file => file.Split('.')[^2]);

    private static Task<TestRun> WithFaults(UserRepository repository, string type)
    {
        repository.Replace("src/Shop/Code.cs", "Faulty = false", "Faulty = true");
        return repository.Test(new TestOptions { Filter = $"FullyQualifiedName~{type}." });
    }
}
