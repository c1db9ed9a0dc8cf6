using PerfTest;
using Xunit;

namespace Shop.Tests;

public class ParserTests
{
    private readonly string json = File.ReadAllText("orders.json");

    [PerfFact(MaxRegression = "10%")]
    public void Parse() => Perf.Consume(OrderParser.Parse(json));

    // Reading uses the stream up, so every call gets a new one. The assertion runs once and is not measured.
    [PerfFact]
    public async Task ParseStream()
    {
        var bytes = await File.ReadAllBytesAsync("orders.json");

        var orders = await Perf.MeasureAsync(setup: () => new MemoryStream(bytes), body: stream => OrderParser.ParseAsync(stream));

        Assert.Equal(40, orders.Length);
    }
}
