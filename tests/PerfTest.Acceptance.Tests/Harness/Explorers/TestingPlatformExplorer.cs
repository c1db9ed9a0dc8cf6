using System.Globalization;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace PerfTest.Acceptance.Harness;

/// <summary>The server mode of Microsoft.Testing.Platform: JSON-RPC, each message after its headers.</summary>
internal sealed class TestingPlatformExplorer(Stream connection) : TestExplorer(connection)
{
    private static readonly Dictionary<string, string> Outcomes = new()
    {
        ["passed"] = "Passed",
        ["failed"] = "Failed",
        ["error"] = "Failed",
        ["skipped"] = "NotExecuted",
    };

    private int requests;

    protected override List<ListedTest> List()
    {
        Request("initialize", new
        {
            processId = Environment.ProcessId,
            clientInfo = new { name = "explorer", version = "1.0.0" },
            capabilities = new { testing = new { debuggerProvider = false } },
        });
        return
        [
            .. Request("testing/discoverTests", new { runId = Guid.NewGuid() })
                .Select(test => new ListedTest((string)test["display-name"]!, (string?)test["location.file"], (int?)test["location.line-start"], test)),
        ];
    }

    protected override List<TestResult> RunAndExit(JsonArray tests)
    {
        var nodes = Request("testing/runTests", new { runId = Guid.NewGuid(), tests });
        Send(new { jsonrpc = "2.0", method = "exit", @params = new { } });
        return
        [
            .. nodes.Where(node => Outcomes.ContainsKey($"{node["execution-state"]}")).Select(node => new TestResult(
                $"{node["location.type"]}.{node["location.method"]}",
                (string)node["display-name"]!,
                Outcomes[$"{node["execution-state"]}"],
                $"{node["error.message"]}",
                $"{node["error.stacktrace"]}",
                $"{node["standardOutput"]}",
                [],
                TimeSpan.Zero)),
        ];
    }

    /// <summary>Returns the test nodes that the server reports before it answers.</summary>
    private List<JsonNode> Request(string method, object parameters)
    {
        Send(new { jsonrpc = "2.0", id = ++requests, method, @params = parameters });
        List<JsonNode> nodes = [];
        JsonNode message;
        while ((message = Receive())["method"] is not null)
        {
            nodes.AddRange(Items(message["params"]?["changes"]).Select(change => change["node"]!));
        }

        Assert.True(message["error"] is null, message.ToString());
        return nodes;
    }

    private void Send(object message)
    {
        var json = JsonSerializer.Serialize(message);
        Connection.Write(Encoding.UTF8.GetBytes($"Content-Length: {json.Length}\r\nContent-Type: application/testingplatform\r\n\r\n{json}"));
    }

    private JsonNode Receive()
    {
        var reader = new BinaryReader(Connection);
        var headers = "";
        while (!headers.EndsWith("\r\n\r\n", StringComparison.Ordinal))
        {
            headers += (char)reader.ReadByte();
        }

        var length = headers.Split('\n').Single(header => header.StartsWith("Content-Length:", StringComparison.Ordinal)).Split(':')[1];
        return JsonNode.Parse(reader.ReadBytes(int.Parse(length, CultureInfo.InvariantCulture)))!;
    }
}
