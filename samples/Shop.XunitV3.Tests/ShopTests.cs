using PerfTest;
using Shop.Tests;
using Xunit;

[assembly: AssemblyFixture(typeof(OrdersFile))]

namespace Shop.Tests;

// Made once in the test host and once in each worker, and not measured.
public sealed class OrdersFile
{
    public string Json { get; } = File.ReadAllText("orders.json");
}

public class ShopTests(OrdersFile orders)
{
    [PerfFact(MaxRegression = "10%")]
    public Order[] Parse() => OrderParser.Parse(orders.Json);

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
