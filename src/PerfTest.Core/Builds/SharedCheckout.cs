namespace PerfTest.Builds;

/// <summary>
/// One turn at the checkout of a commit. Test projects that ask at the same time take turns in one
/// checkout, so their common libraries are compiled once. The last to leave deletes it.
/// </summary>
internal sealed class SharedCheckout : IDisposable
{
    // Absent during a build, so that nothing half-written by a killed one is ever trusted. Lists the missing submodules.
    private const string ReadyName = "ready";

    private readonly BuildCache cache;
    private readonly string folder;
    private readonly IDisposable interest;
    private readonly IDisposable turn;

    public SharedCheckout(BuildCache cache, string key, CancellationToken cancellation)
    {
        this.cache = cache;
        folder = Path.Combine(cache.Folder("checkouts"), key);
        interest = FileLock.Take(InterestFile(cache, folder), shared: true, cancellation);
        try
        {
            turn = cache.Lock(key, cancellation);
        }
        catch
        {
            interest.Dispose();
            throw;
        }
    }

    public string Root => Checkout.RootIn(folder);

    public IReadOnlyList<string> MissingSubmodules { get; private set; } = [];

    public void Prepare(Git source, string commit)
    {
        var ready = Path.Combine(folder, ReadyName);
        if (File.Exists(ready))
        {
            MissingSubmodules = File.ReadAllLines(ready);
            File.Delete(ready);
            return;
        }

        Folders.TryDelete(folder);
        MissingSubmodules = Checkout.Create(source, commit, Directory.CreateDirectory(folder).FullName);
    }

    /// <summary>Call it once the build has come to its own end, well or badly.</summary>
    public void PassOn() => File.WriteAllLines(Path.Combine(folder, ReadyName), MissingSubmodules);

    public void Dispose()
    {
        turn.Dispose();
        interest.Dispose();
        foreach (var checkout in Directory.GetDirectories(cache.Folder("checkouts")))
        {
            using var unwanted = FileLock.TryTake(InterestFile(cache, checkout));
            if (unwanted is not null && Directory.Exists(checkout))
            {
                File.Delete(Path.Combine(checkout, ReadyName));
                Folders.TryDelete(checkout);
            }
        }
    }

    private static string InterestFile(BuildCache cache, string checkout) => Path.Combine(cache.Folder("locks"), "checkout-" + Path.GetFileName(checkout)[..2]);
}
