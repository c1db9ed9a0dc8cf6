using PerfTest;

[assembly: DoNotParallelize]

namespace Shop.Tests;

[TestClass]
[TestCategory("Performance")]
public class ShopTests
{
    private string json = "";

    // Runs once in each worker, and is not measured.
    [TestInitialize]
    public void ReadOrders() => json = File.ReadAllText("orders.json");

    // An MSTest method cannot return a value, so Consume keeps the work alive.
    [PerfTestMethod(MaxRegression = "10%")]
    public void Parse() => Perf.Consume(OrderParser.Parse(json));

    [PerfTestMethod]
    [DataRow(10)]
    [DataRow(1000)]
    public void Total(int products)
    {
        var skus = Catalog.Skus(products);
        var catalog = new Catalog(skus);

        var total = Perf.Measure(() => catalog.Total(skus));

        Assert.AreEqual(15 * products, total);
    }
}
