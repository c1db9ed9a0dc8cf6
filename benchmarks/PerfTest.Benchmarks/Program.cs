using System.CommandLine;
using System.Diagnostics;
using PerfTest.Benchmarks;
using PerfTest.Benchmarks.Rates;

var suites = new Argument<string[]>("suites") { Description = "The suites to run. Default: all." }.AcceptOnlyFromAmong([.. Suites.All.Select(suite => suite.Name)]);
var workloads = new Option<string[]>("--workloads") { Description = "Only these workloads or kinds of test.", AllowMultipleArgumentsPerToken = true };
var half = new Option<CorpusHalf?>("--half") { Description = "Only this half of the corpus." };
var condition = new Option<Condition?>("--condition") { Description = "Only this condition." };
var slowdowns = new Option<int[]>("--slowdowns") { Description = "Only these planted percentages; 0 is unchanged code.", AllowMultipleArgumentsPerToken = true };
var repeats = new Option<int?>("--repeats") { Description = "Rounds of everything chosen, in each condition. Default: each suite's own." };
workloads.AcceptOnlyFromAmong([.. Workload.All.Select(workload => workload.Name), .. KindsSuite.Kinds]);
var output = new Option<string>("--out")
{
    Description = "The folder of raw files, which every run adds to.",
    DefaultValueFactory = _ => Path.Combine(Checkout.Root, "artifacts", "benchmarks"),
    Recursive = true,
};

var summary = new Command("summary", "Prints the tables and draws the plot from the raw files.");
summary.SetAction(parsed => Console.WriteLine(Overview.Write(new RawFiles(parsed.GetValue(output)!))));

var load = new Command(Load.Verb) { Hidden = true };
load.SetAction(_ => Load.Generate());

var root = new RootCommand("Measures how often PerfTest is wrong and how long it takes.") { suites, workloads, half, condition, slowdowns, repeats, output, summary, load };
root.SetAction(async parsed =>
{
    var selection = new Selection(parsed.GetValue(workloads)!, parsed.GetValue(half), parsed.GetValue(condition), parsed.GetValue(slowdowns)!, parsed.GetValue(repeats));
    using var bench = new Bench(selection, new RawFiles(parsed.GetValue(output)!));
    var names = parsed.GetValue(suites)!;
    var exitCode = 0;
    await Packages.Pack();
    foreach (var suite in Suites.All.Where(suite => names.Length == 0 || names.Contains(suite.Name)))
    {
        var clock = Stopwatch.StartNew();
        string? error = null;
        try
        {
            await suite.Run(bench);
        }
        catch (Exception exception)
        {
            // The other suites still run, and the summary says that this one broke off.
            await Console.Error.WriteLineAsync($"{suite.Name} broke off: {exception}");
            (error, exitCode) = (exception.Message, 1);
        }

        bench.Raw.Append(Sitting.File, new Sitting(suite.Name, Packages.Version, string.Join(' ', args), Overview.Hardware, clock.Elapsed.TotalMinutes, error));
    }

    Console.WriteLine(Overview.Write(bench.Raw));
    return exitCode;
});

// Without a timeout, Ctrl+C ends the program at once. What has been measured is already in the raw files.
return await root.Parse(args).InvokeAsync(new InvocationConfiguration { ProcessTerminationTimeout = null });
