using PerfTest;
using Xunit;

namespace Shop.Tests;

public class CatalogTests
{
    // Each row has its own baseline. Give Catalog a culture-aware comparer to see them fail.
    [PerfTheory]
    [InlineData(10)]
    [InlineData(1000)]
    public void Total(int products)
    {
        var skus = Catalog.Skus(products);
        var catalog = new Catalog(skus);

        var total = Perf.Measure(() => catalog.Total(skus));

        Assert.Equal(15 * products, total);
    }
}
