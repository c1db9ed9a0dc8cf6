using PerfTest;
using Xunit;

namespace Shop.Tests;

public class CatalogTests
{
    private readonly string[] basket = Catalog.Skus(100);
    private readonly Catalog catalog = new(Catalog.Skus(100));
    private readonly Catalog cultureAware = new(Catalog.Skus(100), StringComparer.InvariantCultureIgnoreCase);

    [PerfFact(RelativeTo = nameof(CultureAwareLookup), MaxRatio = 0.5)]
    public decimal Lookup() => catalog.Total(basket);

    private decimal CultureAwareLookup() => cultureAware.Total(basket);

    [PerfTheory]
    [InlineData(10)]
    [InlineData(1000)]
    public void Total(int products)
    {
        var skus = Catalog.Skus(products);
        var prices = new Catalog(skus);

        var total = Perf.Measure(() => prices.Total(skus));

        Assert.Equal(15 * products, total);
    }
}
