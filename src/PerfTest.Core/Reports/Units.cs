using System.Globalization;

namespace PerfTest.Reports;

/// <summary>Numbers as people read them, in any culture.</summary>
internal static class Units
{
    public static string Time(double nanoseconds) => Scaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"]);

    public static string Bytes(double bytes) => bytes < 1000 ? $"{Number(Math.Round(bytes))} B" : Scaled(bytes, 1024, ["B", "KB", "MB", "GB"]);

    public static string Number(double value) => value.ToString("0.###", CultureInfo.InvariantCulture);

    /// <summary>To two digits, for a rate that rests on few events.</summary>
    public static string Rough(double value) => decimal.Parse(value.ToString("G2", CultureInfo.InvariantCulture), NumberStyles.Float, CultureInfo.InvariantCulture).ToString(CultureInfo.InvariantCulture);

    /// <summary>A fraction as a percentage without its sign.</summary>
    public static string Percent(double fraction) => Math.Abs(fraction * 100).ToString(Math.Abs(fraction) < 0.0995 ? "0.0" : "0", CultureInfo.InvariantCulture) + "%";

    /// <summary>A fraction as a signed percentage, or as a factor from threefold on.</summary>
    public static string Change(double fraction) => fraction >= 2 ? Factor(1 + fraction) : (fraction < -0.0005 ? "-" : "+") + Percent(fraction);

    public static string Factor(double ratio) => ThreeDigits(ratio) + "x";

    public static string Count(int count, string one, string many) => $"{count} {(count == 1 ? one : many)}";

    private static string Scaled(double value, int step, string[] units)
    {
        var unit = 0;
        for (; value >= 999.5 && unit < units.Length - 1; unit++)
        {
            value /= step;
        }

        return $"{ThreeDigits(value)} {units[unit]}";
    }

    private static string ThreeDigits(double value) => value.ToString(value >= 99.95 ? "0" : value >= 9.995 ? "0.0" : "0.00", CultureInfo.InvariantCulture);
}
