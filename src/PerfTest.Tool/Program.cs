using System.CommandLine;
using PerfTest;
using PerfTest.Builds;
using PerfTest.Cli;

var json = new Option<bool>("--json") { Description = "Print the result as JSON.", Recursive = true };
var output = new Option<DirectoryInfo>("--out", "-o") { Description = "The folder to write to. Default: one in the results folder." };
var folders = new Argument<DirectoryInfo[]>("folders") { Description = "Results folders, one from each shard or machine.", Arity = ArgumentArity.OneOrMore };
var filter = new Argument<string>("filter") { Description = "Only tests whose name holds this text.", DefaultValueFactory = _ => "" };
var delete = new Option<bool>("--delete") { Description = "Remove the baselines that are listed." };
var test = new Argument<string>("test") { Description = "The test's name, or enough of it, such as ParserTests.Parse." };
var project = new Option<DirectoryInfo>("--project") { Description = "The folder to run dotnet test in. Default: the current one." };

var root = new RootCommand("Looks after PerfTest's results and baselines. Running the tests never needs it.")
{
    json,
    Define(new("report", "Merge results folders into one report.") { folders, output }, (given, session) => ReportCommand.Run(session, given.GetRequiredValue(folders), given.GetValue(output))),
    Define(new("history", "Plot each test over git history and saved results.") { filter, output }, (given, session) => HistoryCommand.Run(session, given.GetRequiredValue(filter), given.GetValue(output))),
    Define(new("prune", "List baselines whose test is gone.") { delete }, (given, session) => PruneCommand.Run(session, given.GetValue(delete))),
    Define(new("doctor", "Check how well this machine and clone can measure."), (_, session) => DoctorCommand.Run(session)),
    Define(new("profile", "Write speedscope profiles of a test in both builds.") { test, project, output }, (given, session) => ProfileCommand.Run(session, given.GetRequiredValue(test), given.GetValue(project), given.GetValue(output))),
};
return await root.Parse(args).InvokeAsync().ConfigureAwait(false);

Command Define(Command command, Action<ParseResult, Session> run)
{
    command.SetAction((given, cancellation) => Task.Run(() =>
    {
        try
        {
            run(given, new Session(given.GetValue(json), cancellation));
            return 0;
        }
        catch (Exception exception) when (exception is PerfTestException or OperationCanceledException || Folders.IsFileError(exception))
        {
            Console.Error.WriteLine(exception.Message);
            return 1;
        }
    }));
    return command;
}
