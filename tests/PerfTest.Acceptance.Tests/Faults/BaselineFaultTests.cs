namespace PerfTest.Acceptance.Faults;

public class BaselineFaultTests
{
    private const string Tests = """
        public class Files
        {
            [PerfTheory(MaxRegression = "off"), InlineData(1), InlineData(2)] public object Rows(int size) => new byte[size];
            [PerfFact(MaxRegression = "off")] public void Conflict() { }
            [PerfFact(MaxRegression = "off")] public void Cut() { }
            [PerfFact(MaxRegression = "off")] public void Newer() { }
            [PerfFact(MaxRegression = "off")] public void Windows() { }
        }
        """;

    [Fact]
    public async Task Updates_at_once_lose_nothing_and_a_damaged_file_is_named()
    {
        using var repository = await UserRepository.Create(Framework.Xunit);
        repository.Write("tests/Shop.Tests/Files.cs", Tests);
        await Update("FullyQualifiedName!~Rows");

        await Task.WhenAll(Update("DisplayName~size: 1"), Update("DisplayName~size: 2"));
        repository.Replace(File("Conflict"), "  \"rows\"", "<<<<<<< HEAD\n  \"rows\"");
        repository.Write(File("Cut"), repository.Read(File("Cut"))[..100]);
        repository.Replace(File("Newer"), "\"format\": 1", "\"format\": 2");
        repository.Write(File("Windows"), "\uFEFF" + repository.Read(File("Windows")).ReplaceLineEndings("\r\n"));
        var damaged = await repository.Test("PERFTEST_PLATFORM=portable");

        damaged["Rows", "1"].Passed("within its limit");
        damaged["Rows", "2"].Passed("within its limit");
        damaged["Conflict"].Failed(File("Conflict"), "conflict markers");
        damaged["Cut"].Failed(File("Cut"), "cut short");
        damaged["Newer"].Failed(File("Newer"), "Upgrade PerfTest");
        damaged["Windows"].Passed("within its limit");

        var before = repository.Baselines();
        var repaired = await repository.Test("PERFTEST_UPDATE=1");

        repaired["Newer"].Failed("has format 2");
        Assert.Equal([File("Conflict"), File("Cut")], repository.Baselines().Except(before).Select(file => file.Key));

        Task<TestRun> Update(string filter) => repository.Test(new TestOptions { Filter = filter, Variables = ["PERFTEST_UPDATE=1"] });

        static string File(string method) => $"baselines/Shop.Tests/net11.0/Files.{method}.json";
    }
}
