using System.Text.Json;
using System.Text.Json.Nodes;

namespace PerfTest.Acceptance.Harness;

/// <summary>VSTest's design mode: JSON messages, each after its length.</summary>
internal sealed class VSTestExplorer(Stream connection, string assembly) : TestExplorer(connection)
{
    private const int Version = 7;
    private const string RunSettings = "<RunSettings><RunConfiguration><DesignMode>true</DesignMode></RunConfiguration></RunSettings>";
    private static readonly string[] Outcomes = ["None", "Passed", "Failed", "NotExecuted", "NotFound"];

    protected override List<ListedTest> List()
    {
        ReceiveUntil("TestSession.Connected");
        Send("ProtocolVersion", Version);
        ReceiveUntil("ProtocolVersion");
        Send("TestDiscovery.Start", new { Sources = new[] { assembly }, RunSettings });
        var payloads = ReceiveUntil("TestDiscovery.Completed");
        return
        [
            .. payloads["TestDiscovery.TestFound"].Concat(payloads["TestDiscovery.Completed"].Select(last => last?["LastDiscoveredTests"])).SelectMany(Items)
                .Select(test => new ListedTest((string)test["DisplayName"]!, (string?)test["CodeFilePath"], (int?)test["LineNumber"], test)),
        ];
    }

    protected override List<TestResult> RunAndExit(JsonArray tests)
    {
        Send("TestExecution.RunSelectedWithDefaultHost", new { TestCases = tests, RunSettings });
        var payloads = ReceiveUntil("TestExecution.Completed");
        Send("TestSession.Terminate", null);
        return
        [
            .. payloads["TestExecution.StatsChange"].Concat(payloads["TestExecution.Completed"].Select(last => last?["LastRunTests"]))
                .SelectMany(change => Items(change?["NewTestResults"]))
                .Select(result => new TestResult(
                    (string)result["TestCase"]!["FullyQualifiedName"]!,
                    (string)result["TestCase"]!["DisplayName"]!,
                    Outcomes[(int)result["Outcome"]!],
                    $"{result["ErrorMessage"]}",
                    $"{result["ErrorStackTrace"]}",
                    string.Concat(Items(result["Messages"]).Select(message => message["Text"])),
                    [.. Items(result["Attachments"]).SelectMany(set => Items(set["Attachments"])).Select(file => new Uri((string)file["Uri"]!).LocalPath)],
                    TimeSpan.Zero)),
        ];
    }

    private void Send(string type, object? payload) =>
        new BinaryWriter(Connection).Write(JsonSerializer.Serialize(new { Version, MessageType = type, Payload = payload }));

    private ILookup<string, JsonNode?> ReceiveUntil(string type)
    {
        var reader = new BinaryReader(Connection);
        List<JsonNode> messages = [];
        do
        {
            messages.Add(JsonNode.Parse(reader.ReadString())!);
        }
        while ((string?)messages[^1]["MessageType"] != type);
        return messages.ToLookup(message => (string)message["MessageType"]!, message => message["Payload"]);
    }
}
