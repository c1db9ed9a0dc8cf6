using PerfTest;

namespace Shop.Tests;

public class BasketTests
{
    private readonly Order[] orders = OrderParser.Parse(File.ReadAllText("orders.json"));

    [PerfFact(MaxTime = "10us", MaxAllocated = "0B")]
    public int CountUnits() => Basket.CountUnits(orders[0].Lines);

    [PerfFact(MaxComplexity = Complexity.Linear)]
    public void CountDistinct() => Perf.Scale([100, 500, 2500], n => Catalog.Skus(n), skus => Basket.CountDistinct(skus));

    [PerfFact(MaxRegression = "off", MaxAllocationRegression = "off")]
    public int CountLines() => Basket.CountLines(orders, query: sql => Perf.Count("queries"));
}
