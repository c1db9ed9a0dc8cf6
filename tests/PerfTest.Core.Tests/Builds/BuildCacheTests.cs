using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

public sealed class BuildCacheTests : IDisposable
{
    private readonly Sandbox sandbox = new();
    private readonly BuildCache cache;

    public BuildCacheTests() => cache = new(sandbox.PathOf("cache"), sizeLimitInBytes: 350);

    public void Dispose() => sandbox.Dispose();

    [Fact]
    public void Past_the_size_limit_the_longest_unused_builds_go()
    {
        Add("aa", daysUnused: 3);
        Add("bb", daysUnused: 2);
        Add("cc", daysUnused: 1);
        cache.Find("aa");

        Add("dd");

        Assert.Equal(["aa", "cc", "dd"], Keys());
    }

    [Fact]
    public void Builds_that_may_be_in_use_stay_even_past_the_limit()
    {
        string[] keys = ["aa", "bb", "cc", "dd"];
        Array.ForEach(keys, key => Add(key));

        Assert.Equal(keys, Keys());
    }

    [Fact]
    public void A_build_unused_for_a_month_goes_and_other_files_in_the_folder_stay()
    {
        var foreign = sandbox.Write("cache/builds/aa/notes.txt");
        File.SetLastWriteTimeUtc(foreign, DateTime.UtcNow.AddYears(-1));
        Add("aa", daysUnused: 31);

        Add("bb");

        Assert.Equal(["bb"], Keys());
        Assert.True(File.Exists(foreign));
    }

    [Fact]
    public void An_entry_that_lost_a_file_is_absent_and_can_be_replaced()
    {
        File.Delete(Path.Combine(Add("aa"), "a.dll"));
        Assert.Null(cache.Find("aa"));

        Assert.Equal(Add("aa"), cache.Find("aa"));
    }

    [Fact]
    public void Work_of_a_killed_process_is_swept_and_work_in_progress_is_not()
    {
        var abandoned = sandbox.Write(Path.Combine(cache.Folder("work"), "12345678", "half.dll"));
        using var work = cache.CreateWorkFolder();

        Add("aa");

        Assert.False(File.Exists(abandoned));
        Assert.True(Directory.Exists(work.Location));
    }

    [Fact]
    public void Only_the_owner_can_enter_even_when_the_folder_was_restored_open_to_all()
    {
        var root = Directory.CreateDirectory(sandbox.PathOf("cache/perftest-v1")).FullName;

        Assert.StartsWith(root, Add("aa"));
        if (!OperatingSystem.IsWindows())
        {
            Assert.Equal(UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute, File.GetUnixFileMode(root));
        }
    }

    [LinuxFact("[ $(id -u) = 0 ]")]
    public void Not_even_root_runs_a_build_from_a_folder_of_another_user()
    {
        var files = Add("aa");

        Assert.All([files, cache.Folder("builds"), sandbox.PathOf("cache/perftest-v1")], folder =>
        {
            using var chown = System.Diagnostics.Process.Start("chown", ["12345", folder]);
            chown.WaitForExit();
            var error = Assert.Throws<UnauthorizedAccessException>(() => new BuildCache(sandbox.PathOf("cache")).Find("aa"));
            Assert.StartsWith($"{folder} belongs to another user", error.Message);
        });
    }

    [Fact]
    public void Waiting_for_a_lock_can_be_cancelled()
    {
        using var held = cache.Lock("aa", CancellationToken.None);
        using var impatient = new CancellationTokenSource(TimeSpan.FromMilliseconds(20));

        Assert.Throws<OperationCanceledException>(() => cache.Lock("aa", impatient.Token));
    }

    private string Add(string key, int daysUnused = 0)
    {
        var files = cache.Add(key, Path.GetDirectoryName(sandbox.Write("new/a.dll", new string('x', 100)))!);
        File.SetLastWriteTimeUtc(Path.Combine(files, "..", "size"), DateTime.UtcNow.AddDays(-daysUnused));
        return files;
    }

    private IEnumerable<string?> Keys() => Directory.GetDirectories(cache.Folder("builds")).Select(Path.GetFileName).Order();
}
