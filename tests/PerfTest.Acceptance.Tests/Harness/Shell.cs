using System.Text;
using CliWrap;
using CliWrap.Buffered;

namespace PerfTest.Acceptance.Harness;

/// <summary>Runs programs as from a user's terminal, free of what the outer test run or a CI service has set.</summary>
internal static class Shell
{
    private static readonly string[] OuterPrefixes =
    [
        "PERFTEST_", "GITHUB_", "GITLAB_", "TF_BUILD", "TEAMCITY_", "JENKINS_", "BUILD_", "SYSTEM_", "GIT_",
        "MSBUILD", "_MSBUILD", "VSTEST", "TESTINGPLATFORM_", "CORECLR_", "NUGET_PACKAGES",
    ];

    private static readonly TimeSpan Patience = TimeSpan.FromMinutes(15);

    /// <param name="program">The program, found on the path.</param>
    /// <param name="folder">The working directory.</param>
    /// <param name="arguments">One string for each argument.</param>
    /// <param name="variables">Each as <c>NAME=value</c>; a later one wins.</param>
    public static Command Command(string program, string folder, IEnumerable<string> arguments, IEnumerable<string> variables)
    {
        var environment = Environment.GetEnvironmentVariables().Keys.Cast<string>()
            .Where(name => name == "CI" || OuterPrefixes.Any(prefix => name.StartsWith(prefix, StringComparison.OrdinalIgnoreCase)))
            .ToDictionary(name => name, _ => (string?)null);
        environment["DOTNET_CLI_UI_LANGUAGE"] = "en";
        // A node that stays behind would keep the output pipe open.
        environment["MSBUILDDISABLENODEREUSE"] = "1";
        foreach (var variable in variables.Select(text => text.Split('=', 2)))
        {
            environment[variable[0]] = variable[1];
        }

        return Cli.Wrap(program).WithArguments(arguments).WithWorkingDirectory(folder)
            .WithEnvironmentVariables(environment).WithValidation(CommandResultValidation.None);
    }

    public static async Task<Finished> Finish(this Command command)
    {
        using var patience = new CancellationTokenSource(Patience);
        var result = await command.ExecuteBufferedAsync(Encoding.UTF8, patience.Token);
        return new Finished(result.ExitCode, result.StandardOutput + result.StandardError);
    }

    /// <summary>Fails the test unless the program succeeds, and returns what it printed.</summary>
    public static async Task<string> Succeed(this Command command)
    {
        var finished = await command.Finish();
        Assert.True(finished.ExitCode == 0, $"{command} exited with {finished.ExitCode}:\n{finished.Console}");
        return finished.Console.Trim();
    }
}

internal sealed record Finished(int ExitCode, string Console);
