using System.Globalization;
using System.Text;

namespace PerfTest.Acceptance.Harness;

/// <summary>A long history of accepted baselines, made in one call of git.</summary>
internal static class BaselineLog
{
    /// <summary>One commit for each entry, an hour apart, on a branch that has none yet.</summary>
    public static Task Import(UserRepository repository, IEnumerable<(string Test, double Nanoseconds)> commits)
    {
        var stream = new StringBuilder();
        foreach (var (commit, i) in commits.Select((commit, i) => (commit, i)))
        {
            var file = string.Create(CultureInfo.InvariantCulture, $$"""
                { "format": 1, "test": "{{commit.Test}}", "rows": [ {
                  "row": "", "reference": { "build": "{{i:x16}}" },
                  "environment": { "os": "Linux", "architecture": "X64", "cpu": "Any", "cores": 2, "runtime": "11.0.0", "gc": "workstation", "method": 1 },
                  "stages": [ { "name": "", "allocatedBytes": 0, "time": { "measure": "time", "medianNs": {{commit.Nanoseconds}}, "minNs": 1, "maxNs": 1, "launches": 6 } } ] } ] }
                """);
            stream.Append(CultureInfo.InvariantCulture, $"commit refs/heads/main\ncommitter Test <test@example.invalid> {1_700_000_000 + (3600 * i)} +0000\ndata 6\nAccept\n")
                .Append(CultureInfo.InvariantCulture, $"M 644 inline baselines/Shop.Tests/net11.0/{commit.Test}.json\ndata {file.Length}\n{file}\n");
        }

        return (stream.ToString() | repository.Command("git", ["fast-import", "--quiet"])).Succeed();
    }
}
