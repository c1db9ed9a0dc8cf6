using System.Text.Json;
using System.Text.Json.Serialization;

namespace PerfTest.Benchmarks.Running;

/// <summary>Everything that was measured, as one line of JSON for each record. Nothing is ever removed.</summary>
internal sealed class RawFiles(string folder)
{
    private static readonly JsonSerializerOptions Format = new() { Converters = { new JsonStringEnumConverter() } };

    public string Folder { get; } = Directory.CreateDirectory(folder).FullName;

    public void Append<T>(string name, T record) => File.AppendAllLines(PathOf(name), [JsonSerializer.Serialize(record, Format)]);

    public List<T> Read<T>(string name) =>
        File.Exists(PathOf(name)) ? [.. File.ReadLines(PathOf(name)).Select(line => JsonSerializer.Deserialize<T>(line, Format)!)] : [];

    private string PathOf(string name) => Path.Combine(Folder, name + ".jsonl");
}
