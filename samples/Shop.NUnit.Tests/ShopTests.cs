using NUnit.Framework;
using PerfTest;

namespace Shop.Tests;

public class ShopTests
{
    private string json = "";

    // Runs once in each worker, and is not measured.
    [SetUp]
    public void ReadOrders() => json = File.ReadAllText("orders.json");

    [PerfTest(MaxRegression = "10%")]
    public Order[] Parse() => OrderParser.Parse(json);

    [PerfTest]
    public void Total([Values(10, 1000)] int products)
    {
        var skus = Catalog.Skus(products);
        var catalog = new Catalog(skus);

        var total = Perf.Measure(() => catalog.Total(skus));

        Assert.That(total, Is.EqualTo(15 * products));
    }
}
