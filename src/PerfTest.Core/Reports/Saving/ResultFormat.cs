using System.Text.Json;
using System.Text.Json.Serialization;

namespace PerfTest.Reports;

/// <summary>Results as JSON.</summary>
internal static partial class ResultFormat
{
    public const int MostBytes = 256 << 20;

    public static string Write(SavedResult result) => JsonSerializer.Serialize(result, Results.Default.SavedResult);

    public static string Write(SavedResult[] results) => JsonSerializer.Serialize(results, Results.Default.SavedResultArray);

    /// <summary>Reads a file with one result, or with an array of them.</summary>
    /// <exception cref="PerfTestException">The file is not a result that this version reads.</exception>
    public static SavedResult[] Read(string path)
    {
        try
        {
            var text = new FileInfo(path).Length <= MostBytes ? File.ReadAllText(path) : throw Unreadable($"it is larger than {MostBytes >> 20} MB");
            var results = text.AsSpan().TrimStart() is ['[', ..] ? JsonSerializer.Deserialize(text, Results.Default.SavedResultArray)! : [JsonSerializer.Deserialize(text, Results.Default.SavedResult)!];
            return Array.Find(results, result => result?.Format > SavedResult.CurrentFormat) is { } newer ? throw Unreadable($"it has format {newer.Format}. Upgrade PerfTest")
                : results.All(IsWhole) ? results
                : throw Unreadable("it is incomplete");
        }
        catch (JsonException exception)
        {
            throw Unreadable($"it is cut short, or is not a result of format {SavedResult.CurrentFormat} ({exception.Message})");
        }

        PerfTestException Unreadable(string cause) => new($"The result {path} cannot be read: {cause}.");
    }

    // The serializer gives null for a key that is missing, and lets it into the items of an array.
    private static bool IsWhole(SavedResult? result) =>
        result is { Test: { Assembly: not null, Framework: not null, Class: not null, Method: not null, Row: not null }, Headline: not null, Environment: not null, Problems: not null, Notes: not null, Causes: not null, Stages: not null }
        && result.Stages.All(stage => stage is { Name: not null, Method: not null, Checks: not null, Alarms: not null, Against: not null, Current: not null }
            && stage.Checks.All(check => check is { Label: not null, Limit: not null })
            && stage.Alarms.All(alarm => alarm?.Text is not null)
            && stage.Against.Concat(stage.Current).All(launch => launch?.Slices is not null));

    [JsonSourceGenerationOptions(
        PropertyNamingPolicy = JsonKnownNamingPolicy.CamelCase,
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
        IgnoreReadOnlyProperties = true,
        UseStringEnumConverter = true,
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals)]
    [JsonSerializable(typeof(SavedResult[]))]
    private sealed partial class Results : JsonSerializerContext;
}
