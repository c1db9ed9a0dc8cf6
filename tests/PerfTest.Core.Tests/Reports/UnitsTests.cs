using PerfTest.Reports;

namespace PerfTest.Tests.Reports;

public class UnitsTests
{
    [Theory]
    [InlineData(0, "0")]
    [InlineData(2.8, "2.8")]
    [InlineData(0.000_012_3, "0.000012")]
    [InlineData(1234, "1200")]
    public void A_rough_number_has_two_digits_and_no_exponent(double value, string text) => Assert.Equal(text, Units.Rough(value));
}
