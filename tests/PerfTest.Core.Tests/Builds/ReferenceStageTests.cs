using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

public sealed class ReferenceStageTests : IDisposable
{
    private readonly Sandbox sandbox = new();

    public void Dispose() => sandbox.Dispose();

    [Fact]
    public void References_whose_files_agree_in_size_and_date_are_told_apart()
    {
        Write("one/Shop.dll=1", "one/data/only.txt=1", "two/Shop.dll=2", "two/data=2");

        Assert.Equal(["Shop.dll=1", "data/only.txt=1"], Stage("one"));
        Assert.Equal(["Shop.dll=2", "data=2"], Stage("two"));
        Assert.Equal(["Shop.dll=1", "data/only.txt=1"], Stage("one"));
    }

    [Fact]
    public void Only_PerfTests_own_assemblies_come_from_today()
    {
        Write("one/PerfTest.Core.dll=old", "one/PerfTest.Mine.dll=old", "now/PerfTest.Core.dll=new", "now/PerfTest.Xunit.dll=new", "now/PerfTest.Mine.dll=new");
        Assert.Equal(["PerfTest.Core.dll=new", "PerfTest.Mine.dll=old", "PerfTest.Xunit.dll=new"], Stage("one"));

        Write("now/PerfTest.Core.dll=3rd");
        Assert.Contains("PerfTest.Core.dll=3rd", Stage("one"));
    }

    [Fact]
    public void What_a_test_did_to_the_folder_is_undone_and_never_reaches_the_cache()
    {
        Write("one/Shop.dll=1", "one/orders.json=1");
        Stage("one");
        sandbox.Write("stage/orders.json", "2");
        sandbox.Write("stage/log.txt");
        File.Delete(sandbox.PathOf("stage/Shop.dll"));

        Assert.Equal(["Shop.dll=1", "orders.json=1"], Stage("one"));
    }

    private void Write(params string[] files)
    {
        foreach (var file in files.Select(file => file.Split('=')))
        {
            File.SetLastWriteTimeUtc(sandbox.Write(file[0], file[1]), DateTime.UnixEpoch.AddYears(30));
        }
    }

    private List<string> Stage(string reference)
    {
        var staged = ReferenceStage.Sync(new(sandbox.PathOf(reference), "Shop"), new(sandbox.PathOf("now"), "Shop"), sandbox.PathOf("stage"));
        return [.. Folders.FilesOf(staged.Directory).Select(file => $"{file.Key.Replace('\\', '/')}={File.ReadAllText(file.Value.FullName)}").Order(StringComparer.Ordinal)];
    }
}
