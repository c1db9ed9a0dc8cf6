using System.Net;
using System.Net.Sockets;
using System.Text.Json.Nodes;

namespace PerfTest.Acceptance.Harness;

/// <summary>Does what an IDE's test explorer does: starts a runner, has it connect back, lists tests and runs some.</summary>
internal abstract class TestExplorer(Stream connection)
{
    protected Stream Connection => connection;

    /// <summary>Lists the tests of the last Release build, then runs those that are selected.</summary>
    public static async Task<(IReadOnlyList<ListedTest> Tests, IReadOnlyList<TestResult> Results)> Explore(
        UserRepository repository, Func<ListedTest, bool> selected, params string[] variables)
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        var port = $"{((IPEndPoint)listener.LocalEndpoint).Port}";
        var assembly = repository.PathOf("tests/Shop.Tests/bin/Release/net11.0/Shop.Tests.dll");
        var platform = repository.Framework.UsesTestingPlatform;
        string[] arguments = platform
            ? [assembly, "--server", "--client-host", "127.0.0.1", "--client-port", port]
            : ["vstest", $"--port:{port}", $"--parentprocessid:{Environment.ProcessId}"];

        var runner = repository.Command("dotnet", arguments, variables).Finish();
        var connecting = listener.AcceptTcpClientAsync();
        if (await Task.WhenAny(connecting, runner) == runner)
        {
            Assert.Fail($"The runner never connected:\n{(await runner).Console}");
        }

        using var client = await connecting;
        TestExplorer explorer = platform ? new TestingPlatformExplorer(client.GetStream()) : new VSTestExplorer(client.GetStream(), assembly);
        var tests = await Task.Run(explorer.List);
        var results = await Task.Run(() => explorer.RunAndExit([.. tests.Where(selected).Select(test => test.Node.DeepClone())]));
        await runner;
        return (tests, results);
    }

    protected abstract List<ListedTest> List();

    protected abstract List<TestResult> RunAndExit(JsonArray tests);

    protected static IEnumerable<JsonNode> Items(JsonNode? array) => array?.AsArray().OfType<JsonNode>() ?? [];
}

/// <param name="Name">The display name.</param>
/// <param name="File">The source file to which the explorer navigates.</param>
/// <param name="Line">The line in it.</param>
/// <param name="Node">All that the runner said about the test.</param>
internal sealed record ListedTest(string Name, string? File, int? Line, JsonNode Node);
