using System.Text.Json;

namespace Shop;

public sealed record OrderLine(string Sku, int Quantity, decimal Price);

public sealed record Order(int Id, string Customer, IReadOnlyList<OrderLine> Lines);

public static class OrderParser
{
    private static readonly JsonSerializerOptions Options = new(JsonSerializerDefaults.Web);

    public static Order[] Parse(string json)
    {
#if FAULTS
        // Checking the syntax first reads everything twice.
        JsonDocument.Parse(json).Dispose();
#endif
        return JsonSerializer.Deserialize<Order[]>(json, Options) ?? [];
    }

    public static async Task<Order[]> ParseAsync(Stream json) => await JsonSerializer.DeserializeAsync<Order[]>(json, Options) ?? [];
}
