namespace Shop;

public static class Basket
{
    public static int CountUnits(IReadOnlyList<OrderLine> lines)
    {
#if FAULTS
        // Enumerating through an interface allocates, and so does the copy.
        return lines.Select(line => line.Quantity).ToList().Sum();
#else
        var units = 0;
        for (var i = 0; i < lines.Count; i++)
        {
            units += lines[i].Quantity;
        }

        return units;
#endif
    }

    public static int CountDistinct(string[] skus)
    {
#if FAULTS
        // A search of the list for every product: quadratic.
        List<string> seen = [];
        seen.AddRange(skus.Where(sku => !seen.Contains(sku)));
        return seen.Count;
#else
        return new HashSet<string>(skus).Count;
#endif
    }

    public static int CountLines(Order[] orders, Action<string> query)
    {
#if FAULTS
        // One query for each order.
        Array.ForEach(orders, order => query($"select * from lines where order_id = {order.Id}"));
#else
        query("select * from lines where order_id = any(@ids)");
#endif
        return orders.Sum(order => order.Lines.Count);
    }
}
