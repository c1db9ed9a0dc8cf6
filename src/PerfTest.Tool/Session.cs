using System.Text.Json;
using System.Text.Json.Serialization;
using PerfTest.Builds;
using PerfTest.Reports;
using PerfTest.Running;
using Spectre.Console;

namespace PerfTest.Cli;

/// <summary>Where a command runs, and how it speaks. Progress and warnings go to standard error, so the result can be piped.</summary>
internal sealed class Session
{
    private static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web)
    {
        WriteIndented = true,
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
        Converters = { new JsonStringEnumConverter() },
    };

    private readonly bool asJson;

    public Session(bool asJson, CancellationToken cancellation)
    {
        (this.asJson, Cancellation) = (asJson, cancellation);
        Settings = Settings.Read(Environment.GetEnvironmentVariable, Root);
    }

    public string Root { get; } = ProjectLocator.RootAbove(Environment.CurrentDirectory) ?? Environment.CurrentDirectory;

    public Settings Settings { get; }

    public CancellationToken Cancellation { get; }

    /// <summary>Null outside a repository, and before its first commit.</summary>
    public Git? Git => Git.IsRoot(Root) && new Git(Root, Cancellation) is var git && git.Resolve("HEAD") is not null ? git : null;

    public static void Warn(string text) => Console.Error.WriteLine(ConsoleSummary.Plain(text));

    public static void Say(IEnumerable<string> lines) => lines.ToList().ForEach(line => Console.WriteLine(ConsoleSummary.Plain(line)));

    public static void Table(string[] headings, IEnumerable<string[]> rows)
    {
        const int UnwrappedWidth = 240;
        var table = new Table().Border(TableBorder.Simple).AddColumns(headings);
        rows.ToList().ForEach(row => table.AddRow(row.Select(cell => new Text(ConsoleSummary.Plain(cell)))));
        AnsiConsole.Profile.Width = Console.IsOutputRedirected ? UnwrappedWidth : AnsiConsole.Profile.Width;
        AnsiConsole.Write(table);
    }

    /// <summary>Shows a spinner beside whatever the work last said that it is doing.</summary>
    public static T WithProgress<T>(string first, Func<Action<string>, T> work) => Console.IsErrorRedirected
        ? work(_ => { })
        : AnsiConsole.Create(new AnsiConsoleSettings { Out = new AnsiConsoleOutput(Console.Error) }).Status()
            .Start(Markup.Escape(first), context => work(step => context.Status(Markup.Escape(ConsoleSummary.Plain(step)))));

    public ToolResult Dotnet(string folder, string[] arguments, Dictionary<string, string>? variables = null) => Tool.Run("dotnet", folder, arguments, variables ?? [], Cancellation);

    public void Show(object result, Action forPeople)
    {
        if (asJson)
        {
            Console.WriteLine(JsonSerializer.Serialize(result, Json));
        }
        else
        {
            forPeople();
        }
    }
}
