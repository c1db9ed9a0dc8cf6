using PerfTest;

namespace Shop.Tests;

public class CheckoutTests
{
    private readonly string[] basket = Catalog.Skus(400);
    private readonly Checkout checkout = new(new Catalog(Catalog.Skus(400), StringComparer.Ordinal));

    [PerfFact(Percentile = 99, MaxRegression = "50%")]
    public decimal Quote() => checkout.Quote(basket);

    [PerfFact(Threads = 2, MaxRegression = "25%")]
    public decimal Pay() => checkout.Pay(basket);

    [PerfFact(ColdStart = true, MaxRegression = "25%")]
    public bool FirstCoupon() => Checkout.IsCoupon("SALE-2027");

    [PerfFact]
    public void LoadAndPrice()
    {
        var catalog = Perf.Measure("load", () => new Catalog(basket));
        Perf.Measure("price", () => catalog.Total(basket));
    }
}
