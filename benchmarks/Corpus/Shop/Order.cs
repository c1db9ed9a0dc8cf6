namespace Shop;

public sealed record Line(string Product, int Quantity, decimal Price);

public sealed record Order(int Id, string Customer, DateTime Placed, List<Line> Lines)
{
    public static Order Sample { get; } = new(
        1042, "Corner shop", new DateTime(2024, 3, 1, 9, 30, 0, DateTimeKind.Utc), [new("Tea", 2, 3.50m), new("Oat biscuits", 12, 1.25m), new("Jam", 1, 4.10m)]);
}
