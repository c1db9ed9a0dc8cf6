using System.Globalization;
using CsCheck;
using PerfTest.Running;

namespace PerfTest.Tests.Running;

public class RowNamesTests
{
    [Fact]
    public void Names_are_readable_and_the_same_in_every_culture()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        try
        {
            Assert.Equal(
                "1.5, \"a\", null, true, Friday, String, [1, 2], [100 items], Basket { 3, \"big\" }",
                RowNames.Of([1.5, "a", null, true, DayOfWeek.Friday, typeof(string), new[] { 1, 2 }, new byte[100], new Basket(3, "big"), CancellationToken.None]));
        }
        finally
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        }
    }

    [Fact]
    public void What_differs_between_processes_or_checkouts_is_left_out()
    {
        Assert.Equal(Name("\n"), Name("\r\n"));

        static string Name(string newline) => RowNames.Of([Guid.NewGuid(), DateTime.UtcNow, new object(), new Random(), new MemoryStream(), (Func<string>)(() => newline), Enumerable.Repeat(newline, 2).Where(_ => true), $"a{newline}b"]);
    }

    [Fact]
    public void A_file_goes_by_its_name_but_a_route_stays_whole() =>
        Assert.Equal("\".../PerfTest.Core.Tests.dll\", \"/api/orders/1\"", RowNames.Of([typeof(RowNamesTests).Assembly.Location, "/api/orders/1"]));

    [Fact]
    public void The_output_folder_is_left_out_of_any_text() =>
        Assert.Equal("\"Data Source=.../none.db\", \"/root/item\"", RowNames.Of([$"Data Source={Path.Combine(AppContext.BaseDirectory, "none.db")}", "/root/item"]));

    [Theory]
    [InlineData("/home/runner/")]
    [InlineData("/Users/ada/")]
    [InlineData(@"C:\Users\ada\")]
    [InlineData(@"C:\Users\ada\AppData\Local\Temp\")]
    [InlineData("/var/folders/zz/ab_12/T/")]
    public void A_home_or_temp_folder_reads_the_same_whether_or_not_it_is_this_machines(string folder) =>
        Assert.Equal(RowNames.Of([Path.Combine(Path.GetTempPath(), "none.db")]), RowNames.Of([folder + "none.db"]));

    [Fact]
    public void Rows_that_look_alike_are_numbered()
    {
        var names = new RowNames();

        Assert.Equal(["[9 items]", "1", "[9 items] #2"], ((object[])[new int[9], 1, new int[9]]).Select(argument => names.Next([argument])));
    }

    [Fact]
    public void Any_text_gives_a_short_printable_name_of_its_own() => Seeded.Sample(Gen.OneOf(Gen.String, Gen.String[1000, 2000]), text =>
    {
        var name = RowNames.Of([text]);

        Assert.InRange(name.Length, 2, 400);
        Assert.DoesNotContain(name, c => char.IsControl(c) || char.IsSurrogate(c));
        Assert.NotEqual(name, RowNames.Of([text + "x"]));
    });

    private sealed record Basket(int Items, string Label);
}
