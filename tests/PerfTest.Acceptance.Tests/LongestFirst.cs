using PerfTest.Acceptance.Kinds;
using Xunit.Abstractions;

[assembly: TestCollectionOrderer("PerfTest.Acceptance.LongestFirst", "PerfTest.Acceptance.Tests")]

namespace PerfTest.Acceptance;

/// <summary>A long story that started last would run alone for minutes, with the other cores idle.</summary>
public sealed class LongestFirst : ITestCollectionOrderer
{
    private static readonly string[] Longest = [nameof(KindsTests), "Conformance.OnMSTest", "HistoryTests", "Conformance.On", nameof(MainStory)];

    public IEnumerable<ITestCollection> OrderTestCollections(IEnumerable<ITestCollection> testCollections) =>
        testCollections.OrderBy(collection => Longest.TakeWhile(name => !collection.DisplayName.Contains(name, StringComparison.Ordinal)).Count());
}
