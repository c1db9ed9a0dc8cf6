using System.Globalization;
using System.Text;
using System.Text.Json;
using System.Text.RegularExpressions;
using Markdig;
using Newtonsoft.Json;
using JsonSerializer = System.Text.Json.JsonSerializer;

namespace Shop;

public sealed class Strings : Repeated
{
    protected override long Unit()
    {
        var receipt = new StringBuilder();
        foreach (var line in Order.Sample.Lines)
        {
            receipt.Append(CultureInfo.InvariantCulture, $"{line.Product.ToUpperInvariant()};{line.Quantity};{line.Price:0.00}\n");
        }

        return receipt.ToString().Split(';').Length;
    }
}

public sealed class Query : Repeated
{
    private readonly Line[] lines = [.. Enumerable.Range(0, 60).Select(i => new Line($"Product {i % 7}", i * 37 % 11, i))];

    protected override long Unit() =>
        lines.Where(line => line.Quantity > 1).GroupBy(line => line.Product).Select(group => group.Sum(line => line.Quantity)).Order().ToList()[0];
}

public sealed class Json : Repeated
{
    private readonly JsonSerializerOptions options = new(JsonSerializerDefaults.Web);

    protected override long Unit() => JsonSerializer.Deserialize<Order>(JsonSerializer.Serialize(Order.Sample, options), options)!.Id;
}

public sealed class JsonNet : Repeated
{
    protected override long Unit() => JsonConvert.DeserializeObject<Order>(JsonConvert.SerializeObject(Order.Sample))!.Id;
}

public sealed class Patterns : Repeated
{
    private readonly Regex request = new(@"(?<date>\d{4}-\d\d-\d\d) (?<verb>GET|POST) (?<path>/[\w/]+) (?<status>\d{3})", RegexOptions.Compiled);
    private readonly string log = string.Concat(Enumerable.Range(10, 8).Select(day => $"info 2024-03-{day} GET /orders/{day}/lines 200 in {day} ms\n"));

    protected override long Unit() => request.Matches(log).Sum(match => match.Groups["path"].Length);
}

public sealed class Render : Repeated
{
    private const string Page = """
        # Opening hours

        We are open **every day**, except on [holidays](holidays.md).

        | Day | Hours |
        |---|---|
        | Monday | `9-17` |

        - Tea and *biscuits*
        - Jam
        """;

    private readonly MarkdownPipeline pipeline = new MarkdownPipelineBuilder().UsePipeTables().Build();

    protected override long Unit() => Markdown.ToHtml(Page, pipeline).Length;
}
