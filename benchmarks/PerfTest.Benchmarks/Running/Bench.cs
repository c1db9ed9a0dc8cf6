namespace PerfTest.Benchmarks.Running;

/// <summary>What the suites of one run share.</summary>
internal sealed class Bench(Selection selection, RawFiles raw) : IDisposable
{
    public Selection Selection => selection;

    public RawFiles Raw => raw;

    public void Dispose()
    {
    }
}
