using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using PerfTest.Builds;

namespace PerfTest.Baselines;

/// <summary>A baseline file that cannot be read. The message gives the cause alone.</summary>
internal sealed class BaselineFormatException(string cause, bool isNewer = false) : PerfTestException(cause)
{
    public bool IsNewer => isNewer;

    /// <summary>The damaged text, if it was read.</summary>
    public string Text { get; init; } = "";
}

/// <summary>Baseline files as text. They arrive by pull request, so nothing in one is taken on trust.</summary>
internal static partial class BaselineFormat
{
    public const int MostBytes = 16 << 20;

    private const int MostDepth = 16;

    private static readonly Context Json = new(new JsonSerializerOptions
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
        RespectNullableAnnotations = true,
        WriteIndented = true,
        NewLine = "\n",
        AllowTrailingCommas = true,
        ReadCommentHandling = JsonCommentHandling.Skip,
        Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    });

    public static string Write(BaselineFile file) => JsonSerializer.Serialize(file, Json.BaselineFile) + "\n";

    public static BaselineFile Read(string path)
    {
        // A link to a device has no length, and no end either.
        using var reader = new StreamReader(path);
        return reader.BaseStream is { CanSeek: true, Length: > 0 and <= MostBytes }
            ? Parse(reader.ReadToEnd())
            : throw new BaselineFormatException($"it is empty or larger than {MostBytes >> 20} MB");
    }

    public static BaselineFile Parse(string text)
    {
        try
        {
            using var document = JsonDocument.Parse(text, new JsonDocumentOptions { MaxDepth = MostDepth, AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip });

            // The version comes first, because a later format need not fit today's.
            if (document.RootElement is { ValueKind: JsonValueKind.Object } root
                && root.TryGetProperty("format", out var format) && format.ValueKind == JsonValueKind.Number && format.TryGetDouble(out var version) && version > BaselineFile.CurrentFormat)
            {
                throw new BaselineFormatException($"it has format {format}, and this PerfTest reads up to {BaselineFile.CurrentFormat}", isNewer: true);
            }

            var file = document.Deserialize(Json.BaselineFile);
            var flaw = file is { Format: BaselineFile.CurrentFormat } ? Flaw(file.Rows) : "it is not a baseline";
            return flaw is null ? file! : throw new BaselineFormatException(flaw) { Text = text };
        }
        catch (JsonException exception)
        {
            throw new BaselineFormatException(text.Split('\n').Any(line => line.StartsWith("<<<<<<<", StringComparison.Ordinal))
                ? "it has merge conflict markers"
                : $"it is cut short or is not a baseline ({exception.Message})")
            { Text = text };
        }
    }

    /// <summary>The rows of a damaged file that are whole and sound, unless the file holds two versions of them.</summary>
    public static IEnumerable<BaselineRow> IntactRows(string text)
    {
        // Only a row has this key, and we write it first.
        return RowStart().Split(text).Skip(1).Select(TryRead).OfType<BaselineRow>().GroupBy(row => row.Row)
            .Where(versions => versions.Select(row => JsonSerializer.Serialize(row, Json.BaselineRow)).Distinct().Count() == 1).Select(versions => versions.First());

        static BaselineRow? TryRead(string fromItsStart)
        {
            try
            {
                var reader = new Utf8JsonReader(Encoding.UTF8.GetBytes(fromItsStart));
                return JsonSerializer.Deserialize(ref reader, Json.BaselineRow) is { } row && Flaw([row]) is null ? row : null;
            }
            catch (JsonException)
            {
                return null;
            }
        }
    }

    // The serializer lets null into the items of an array.
    private static string? Flaw(BaselineRow[] rows) =>
        rows.Any(row => row is null) ? "a row is incomplete"
        : rows.DistinctBy(row => row.Row).Count() < rows.Length ? "two rows have the same name"
        : !rows.All(row => IsSound(row.Reference)) ? "a reference is not a whole hash in lower-case hexadecimal"
        : !rows.SelectMany(row => row.Stages).All(IsSound) ? "a stage is incomplete or has an impossible number"
        : null;

    /// <summary>Anyone can edit a baseline, and these values go into paths and git arguments.</summary>
    private static bool IsSound(ReferenceIdentity reference) => ShortHash.IsHex(reference.Build, 8) && (reference.Commit is null || ShortHash.IsHex(reference.Commit, 40));

    private static bool IsSound(BaselineStage? stage) =>
        stage is { AllocatedBytes: >= 0 and < double.PositiveInfinity, Time: null or { MedianNs: > 0 and < double.PositiveInfinity } }
        && new[] { stage.Time?.PaceNs, stage.Time?.WideLoopNs, stage.Time?.UsualWideLoopNs }.All(time => time is null or (> 0 and < double.PositiveInfinity))
        && (stage.Counters?.Values.All(double.IsFinite) ?? true);

    [GeneratedRegex("""(?=\{\s*"row"\s*:)""")]
    private static partial Regex RowStart();

    [JsonSerializable(typeof(BaselineFile))]
    private sealed partial class Context : JsonSerializerContext;
}
