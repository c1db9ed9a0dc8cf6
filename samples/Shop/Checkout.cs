using System.Text.RegularExpressions;

namespace Shop;

public sealed partial class Checkout(Catalog catalog)
{
#if FAULTS
    private readonly Lock gate = new();
    private int quotes;
#endif

    public static bool IsCoupon(string code) =>
#if FAULTS
        // Compiling the pattern is paid for by the first customer.
        new Regex("^[A-Z]{4}-[0-9]{4}$", RegexOptions.Compiled).IsMatch(code);
#else
        Coupon().IsMatch(code);
#endif

    public decimal Quote(string[] basket)
    {
#if FAULTS
        // One quote in forty is worked out three times over, for an audit.
        if (++quotes % 40 == 0)
        {
            return Math.Min(catalog.Total(basket), Math.Min(catalog.Total(basket), catalog.Total(basket)));
        }
#endif
        return catalog.Total(basket);
    }

    public decimal Pay(string[] basket)
    {
#if FAULTS
        // The catalog is only read, so this lock just makes customers queue.
        using var alone = gate.EnterScope();
#endif
        return catalog.Total(basket);
    }

#if !FAULTS
    [GeneratedRegex("^[A-Z]{4}-[0-9]{4}$")]
    private static partial Regex Coupon();
#endif
}
