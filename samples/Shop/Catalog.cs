namespace Shop;

/// <summary>Prices by product code.</summary>
public sealed class Catalog(IEnumerable<string> skus, StringComparer comparer)
{
    private readonly Dictionary<string, decimal> prices = skus.ToDictionary(sku => sku, sku => (decimal)sku.Length, comparer);

    /// <summary>Product codes are not prose, so they need no culture's rules.</summary>
    public Catalog(IEnumerable<string> skus)
#if FAULTS
        : this(skus, StringComparer.InvariantCultureIgnoreCase)
#else
        : this(skus, StringComparer.OrdinalIgnoreCase)
#endif
    {
    }

    public static string[] Skus(int count) => [.. Enumerable.Range(0, count).Select(i => $"SKU-{i * 7919:X8}-EU")];

    public decimal Total(string[] basket)
    {
        var total = 0m;
        foreach (var sku in basket)
        {
            total += prices[sku];
        }

        return total;
    }
}
