using System.Globalization;

namespace PerfTest.Verdicts;

internal enum Unit
{
    Fraction,
    Nanoseconds,
    Bytes,
}

/// <summary>A limit as written on an attribute.</summary>
internal sealed record Limit(double Value, Unit Unit, string Text)
{
    private const int LongestText = 64;

    // Sizes are powers of 1024, as .NET's own tools print them. "Mb" and "mb" are read as bytes: nobody budgets bits.
    private static readonly Dictionary<string, (double Scale, Unit Unit)> Suffixes = new(StringComparer.OrdinalIgnoreCase)
    {
        ["%"] = (0.01, Unit.Fraction),
        ["ns"] = (1, Unit.Nanoseconds),
        ["us"] = (1e3, Unit.Nanoseconds),
        ["\u00B5s"] = (1e3, Unit.Nanoseconds),
        ["\u03BCs"] = (1e3, Unit.Nanoseconds),
        ["ms"] = (1e6, Unit.Nanoseconds),
        ["s"] = (1e9, Unit.Nanoseconds),
        ["sec"] = (1e9, Unit.Nanoseconds),
        ["min"] = (60e9, Unit.Nanoseconds),
        ["B"] = (1, Unit.Bytes),
        ["byte"] = (1, Unit.Bytes),
        ["bytes"] = (1, Unit.Bytes),
        ["KB"] = (1 << 10, Unit.Bytes),
        ["KiB"] = (1 << 10, Unit.Bytes),
        ["MB"] = (1 << 20, Unit.Bytes),
        ["MiB"] = (1 << 20, Unit.Bytes),
        ["GB"] = (1 << 30, Unit.Bytes),
        ["GiB"] = (1 << 30, Unit.Bytes),
    };

    public static Limit TenPercent { get; } = new(0.1, Unit.Fraction, "10%") { Origin = "the default" };

    /// <summary>Where it came from, if the option itself was not set.</summary>
    public string? Origin { get; init; }

    public static bool IsOff(string? text) => string.Equals(text?.Trim(), "off", StringComparison.OrdinalIgnoreCase);

    /// <param name="option">The option's name, for the error.</param>
    /// <param name="text">What the user wrote.</param>
    /// <param name="allowed">The units that make sense for the option.</param>
    public static Limit Parse(string option, string text, params Unit[] allowed)
    {
        var examples = string.Join(" or ", allowed.Select(unit => unit switch { Unit.Fraction => "\"10%\"", Unit.Nanoseconds => "\"2ms\"", _ => "\"1 KB\"" }));
        if (text.Length > LongestText)
        {
            throw new PerfTestException($"{option} is longer than {LongestText} characters. Write it like {examples}.");
        }

        var trimmed = text.Trim().TrimStart('+');
        var number = string.Concat(trimmed.TakeWhile(c => char.IsAsciiDigit(c) || c is '.' or ',' or '-'));
        var suffix = trimmed[number.Length..].Trim();
        var problem = number.Contains(',', StringComparison.Ordinal) ? "is ambiguous: a comma may mark decimals or thousands. Use a point for decimals and nothing for thousands"
            : number.StartsWith('-') ? "is negative"
            : !double.TryParse(number, NumberStyles.AllowDecimalPoint, CultureInfo.InvariantCulture, out _) ? "does not start with a number"
            : suffix.Length == 0 ? "has no unit"
            : !Suffixes.TryGetValue(suffix, out var known) ? $"has the unknown unit \"{suffix}\""
            : !allowed.Contains(known.Unit) ? "has the wrong kind of unit"
            : null;
        return problem is null
            ? new Limit(double.Parse(number, CultureInfo.InvariantCulture) * Suffixes[suffix].Scale, Suffixes[suffix].Unit, trimmed)
            : throw new PerfTestException($"{option} = \"{text}\" {problem}. Write it like {examples}.");
    }

    /// <summary>How much may be added to a baseline of this size.</summary>
    public double AllowanceFor(double baseline) => Unit == Unit.Fraction ? Value * baseline : Value;

    public Limit Halved() => this with { Value = Value / 2 };
}
