using System.Globalization;
using System.Text;
using PerfTest.Builds;

namespace PerfTest.Benchmarks.References;

/// <summary>
/// Gives a repository a long past, in which each baseline came in with a commit and a build of its own and was
/// later reformatted. None names its commit, so each has to be traced through history: the slowest case.
/// </summary>
internal static class LongHistory
{
    public const int Commits = 10_000;
    public const int Baselines = 1_000;

    private const int CommitsPerBaseline = Commits / Baselines / 2;

    public static string PathOf(int baseline) => $"baselines/Shop.Tests/net11.0/Shop.CartTests.Test{baseline}.json";

    public static ReferenceIdentity IdentityOf(int baseline) => new(ShortHash.Of($"build {baseline}"), null);

    public static string SubjectOf(int baseline) => $"Change {baseline * CommitsPerBaseline}";

    public static async Task Write(UserRepository repository)
    {
        var start = await repository.Commit("Start");
        var script = new StringBuilder();
        for (var commit = 0; commit < Commits; commit++)
        {
            script.Append(CultureInfo.InvariantCulture, $"commit refs/heads/main\ncommitter Test <test@example.invalid> {1_700_000_000 + commit} +0000\n{Data($"Change {commit}")}");
            script.Append(commit == 0 ? $"from {start}\n" : "");
            script.Append(File($"src/Shop/Part{commit % 100}.cs", $"namespace Shop; class Part{commit % 100} {{ public int Value => {commit}; }}"));
            if (commit % CommitsPerBaseline == 0)
            {
                var (rewrites, baseline) = Math.DivRem(commit / CommitsPerBaseline, Baselines);
                script.Append(File(PathOf(baseline), $$"""{ "rows": [{{new string(' ', rewrites)}}{ "reference": { "build": "{{IdentityOf(baseline).Build}}" } }] }"""));
            }
        }

        await (script.ToString() | repository.Command("git", ["fast-import", "--quiet"])).Succeed();
        await repository.Git("reset", "--hard", "--quiet");

        // A clone has a freshly ordered pack, and no commit graph to speed up walks.
        await repository.Git("repack", "-adfq");
    }

    private static string File(string path, string text) => $"M 100644 inline {path}\n{Data(text)}";

    private static string Data(string text) => $"data {text.Length}\n{text}\n";
}
