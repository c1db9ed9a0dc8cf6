using PerfTest.Reports;
using PerfTest.Tests.Fakes;
using static PerfTest.Tests.Fakes.Scene;

namespace PerfTest.Tests.Reports;

public class MessagesTests
{
    private static readonly Scene Slower = new() { Other = _ => Takes(41_200, 12_400), Current = launch => Takes(54_000 + (400 * (launch - 3)), 12_400) };

    [Fact]
    public void A_failure_leads_with_the_verdict_and_ends_with_what_to_do() => Assert.Equal(
        """
        Parse is 31% slower than its baseline (limit 10%).

                      baseline   current   change
          time        41.2 µs    54.0 µs   +31%  (+29% to +33%)
          allocated   12.1 KB    12.1 KB   same

          Measured side by side with 3f2a91c "Speed up the tokenizer": 7 pairs of launches, 2.1 s.
          To accept: PERFTEST_UPDATE=1 dotnet test --filter "FullyQualifiedName=Shop.ParserTests.Parse"
        """,
        Messages.Text(Slower.Judge()).Replace("dotnet test -e PERFTEST_UPDATE=1", "PERFTEST_UPDATE=1 dotnet test"));

    [Theory]
    [InlineData("Shop.Tests+Cart.Größe_1", "FullyQualifiedName=Shop.Tests+Cart.Größe_1")]
    [InlineData("Shop.Tests.sums $(all) \"fast\"", "FullyQualifiedName~Shop.Tests.sums&FullyQualifiedName~all&FullyQualifiedName~fast")]
    public void A_name_stays_text_in_a_command(string name, string filter) => Assert.Equal($"--filter \"{filter}\"", Commands.Filter(name));

    [Fact]
    public void A_changed_body_is_said_first() => Assert.StartsWith("The body of Parse has changed", Messages.Text(Slower.Judge() with { BodyChanged = true }));

    [Fact]
    public void Each_verdict_has_its_sentence()
    {
        (Scene Scene, string Start)[] cases =
        [
            (new(), "Parse is within its limits (+0.0%, limit 10%)."),
            (new() { Current = _ => Takes(500) }, "Parse takes 50% less time than its baseline."),
            (new() { Current = _ => Takes(15_000) }, "Parse is 15.0x slower than its baseline (limit 10%)."),
            (new() { Current = _ => Takes(1300), Row = null, Revision = "main" }, "Parse is 30% slower than main (limit 10%)."),
            (new() { Current = _ => Takes(1300), Options = new() { Percentile = 99 } }, "Parse is 30% slower than its baseline (p99, limit 10%)."),
            (new() { Current = _ => Takes(1000, 24), Other = _ => Takes(1000, 0) }, "Parse allocates 24 B a call, and its baseline allocates nothing."),
            (new() { Current = _ => Takes(1000, queries: 11), Other = _ => Takes(1000, queries: 1) }, "Parse counts 11 \"queries\" a call, and its baseline counts 1."),
            (new() { Current = _ => Takes(1300), Other = null, Load = 0.25 }, "Parse is inconclusive: it read over its limit of 10%, but other work took 25% of the CPU time that it needs."),
            (new() { Current = _ => Takes(1150), Other = null }, "Parse is inconclusive: it is 15% slower than its stored time (limit 10%), but a machine's own speed can change by as much."),
            (new() { Row = null }, "Parse has no baseline, so nothing was compared."),
            (new() { Options = new() { MaxTime = "500ns" } }, "Parse takes 1.00 µs, which is over its budget (limit 500ns)."),
            (new() { Options = new() { RelativeTo = nameof(ParseSlowly), MaxRatio = 0.5 } }, "Parse takes 1.00x the time of ParseSlowly (limit 0.50x)."),
            (new() { Current = launch => Takes(launch % 2 == 0 ? 2600 : 500) }, "Parse is inconclusive: the launches are too noisy to tell. The smallest slowdown that could have been seen is "),
        ];

        Assert.All(cases, each => Assert.StartsWith(each.Start, Messages.Text(each.Scene.Judge())));
    }
}
