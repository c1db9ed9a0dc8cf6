using System.Globalization;
using CsCheck;
using PerfTest.Verdicts;

namespace PerfTest.Tests.Verdicts;

public class LimitTests
{
    private static readonly Unit[] Any = [Unit.Fraction, Unit.Nanoseconds, Unit.Bytes];

    [Theory]
    [InlineData("10%", 0.1)]
    [InlineData(" 10 % ", 0.1)]
    [InlineData("+10%", 0.1)]
    [InlineData("10\u00A0%", 0.1)]
    [InlineData("2.5%", 0.025)]
    [InlineData(".5s", 5e8)]
    [InlineData("500us", 5e5)]
    [InlineData("500 \u00B5s", 5e5)]
    [InlineData("500 \u03BCs", 5e5)]
    [InlineData("2MS", 2e6)]
    [InlineData("0B", 0)]
    [InlineData("1 KB", 1024)]
    [InlineData("1.5mb", 1572864)]
    public void Limits_read_as_people_type_them_in_any_culture(string text, double value)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        try
        {
            Assert.Equal(value, Limit.Parse("MaxTime", text, Any).Value, precision: 9);
        }
        finally
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        }
    }

    [Theory]
    [InlineData("10", "has no unit")]
    [InlineData("0.1", "has no unit")]
    [InlineData("", "does not start with a number")]
    [InlineData("NaN%", "does not start with a number")]
    [InlineData("1.2.3%", "does not start with a number")]
    [InlineData("2,5%", "is ambiguous")]
    [InlineData("1,000 ms", "is ambiguous")]
    [InlineData("-5%", "is negative")]
    [InlineData("2m", "unknown unit \"m\"")]
    [InlineData("1 000 ms", "unknown unit")]
    [InlineData("1 KB", "wrong kind of unit")]
    public void What_is_unclear_gets_its_cause_and_an_example(string text, string cause)
    {
        var message = Assert.Throws<PerfTestException>(() => Limit.Parse("MaxRegression", text, Unit.Fraction, Unit.Nanoseconds)).Message;

        Assert.StartsWith($"MaxRegression = \"{text}\"", message);
        Assert.Contains(cause, message);
        Assert.EndsWith("Write it like \"10%\" or \"2ms\".", message);
    }

    [Fact]
    public void Any_decimal_comes_back() => Seeded.Sample(Gen.Select(Gen.Int[0, 9_999_999], Gen.Int[0, 2].Select(spaces => new string(' ', spaces))), input =>
        Assert.Equal(input.Item1 * 1e3, Limit.Parse("MaxTime", FormattableString.Invariant($"{input.Item1 / 1000m}{input.Item2}ms"), Any).Value, tolerance: 1e-3));

    [Fact]
    public void Any_text_gives_a_sound_limit_or_a_message() => Seeded.Sample(Gen.OneOf(Gen.String, Gen.String[Gen.Char["0123456789.,-+ %munsKBµe"], 0, 6]), text =>
    {
        var error = Record.Exception(() => Assert.InRange(Limit.Parse("MaxTime", text, Any).Value, 0, double.MaxValue));
        Assert.True(error is null or PerfTestException, error?.ToString());
    });
}
