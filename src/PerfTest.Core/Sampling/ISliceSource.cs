using PerfTest.Measuring;
using PerfTest.Workers;

namespace PerfTest.Sampling;

/// <summary>A warmed worker, as the interleaver sees it.</summary>
internal interface ISliceSource
{
    Warmed Warmed { get; }

    /// <summary>For each body, the slices that count so far.</summary>
    List<Slice>[] Slices { get; }

    void Request(RunSlice slice);

    Slice AwaitSlice();
}
