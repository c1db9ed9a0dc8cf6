using System.Globalization;

namespace PerfTest.Builds;

/// <summary>Builds a test project in Release, into a given folder, with the SDK that builds today's sources.</summary>
internal sealed class ReleaseBuild(TestProject project, BuildCache cache)
{
    private const int ErrorsShown = 5;

    private static readonly string[] Arguments =
    [
        "-nologo", "-verbosity:quiet", "-maxCpuCount", "-nodeReuse:false", "-terminalLogger:off", "-target:PerfTestBuild",
        "-property:Configuration=Release;Optimize=true;GeneratePackageOnBuild=false",

        // A newer SDK or a later advisory brings warnings that accepted code could not have foreseen.
        "-property:RunAnalyzers=false;NuGetAudit=false;TreatWarningsAsErrors=false;MSBuildTreatWarningsAsErrors=false;WarningsAsErrors=",
    ];

    /// <summary>Relies on the user's restore and leaves it as it is.</summary>
    public ToolResult OfWorkingTree(string output, CancellationToken cancellation) => Run(project.ProjectFile!, output, [], null, cancellation);

    public ToolResult OfCheckout(string root, string projectFile, string output, CancellationToken cancellation)
    {
        var today = RestoreRecord.Of(project);
        string[] restore = Directory.Exists(today?.PackagesPath) ? ["-restore", Property("RestorePackagesPath", today.PackagesPath)] : ["-restore"];
        var result = Run(projectFile, output, restore, root, cancellation);
        if (result.Succeeded || !result.Output.Contains(" NU1", StringComparison.Ordinal))
        {
            return result;
        }

        // The revision's feeds may have closed, or be folders and settings that git does not hold.
        string[] feeds = today is { Sources.Count: > 0 } ? [Property("RestoreSources", [.. today.Sources])] : [];
        return Run(projectFile, output, [.. restore, .. feeds, Property("RestoreRootConfigDirectory", project.ProjectDirectory!)], root, cancellation);
    }

    public static string Errors(ToolResult result)
    {
        var lines = Git.Split(result.Output + result.Error).Select(line => line.Trim()).Distinct().ToList();
        var errors = lines.Where(line => line.Contains("error", StringComparison.OrdinalIgnoreCase)).ToList();
        return string.Join('\n', (errors.Count > 0 ? errors : lines).Take(ErrorsShown).Select(line => "  " + line));
    }

    public static string Seconds(TimeSpan time) => time.TotalSeconds.ToString("0.0", CultureInfo.InvariantCulture) + " s";

    private ToolResult Run(string projectFile, string output, string[] arguments, string? checkout, CancellationToken cancellation)
    {
        var variables = new Dictionary<string, string>
        {
            ["BeforeMicrosoftNETSdkTargets"] = Escape(TargetsFile()),
            ["PerfTestProject"] = Escape(projectFile),
            ["PerfTestOutput"] = Escape(output),
            ["PerfTestFramework"] = project.TargetFramework,
            ["PerfTestRoot"] = Escape(project.Root!),
            ["PerfTestCheckout"] = checkout is null ? "" : Escape(checkout + Path.DirectorySeparatorChar),
            ["PerfTestPathMap"] = checkout is null ? "" : Escape($"{Doubled(checkout)}={Doubled(project.Root!)}"),
            ["PerfTestReleaseIsFree"] = checkout is not null || BuildInspector.LeavesReleaseFree(project.Host) ? "true" : "false",
            ["PerfTestOwnProjects"] = $" {string.Join(' ', ReferenceStage.OwnAssemblies)} ",
            ["DOTNET_CLI_USE_MSBUILD_SERVER"] = "0",
            ["MSBUILDDISABLENODEREUSE"] = "1",
            [StartupHook.HooksVariable] = typeof(StartupHook).Assembly.Location,
            [StartupHook.HostVariable] = Environment.ProcessId.ToString(CultureInfo.InvariantCulture),
        };

        // The working directory chooses the SDK, so an old global.json has no say and both sides share a compiler.
        return Tool.Run(Dotnet(), project.ProjectDirectory!, ["msbuild", projectFile, .. Arguments, .. arguments], variables, cancellation);
    }

    /// <summary>Written only once, because a newer import would make every project compile again.</summary>
    private string TargetsFile()
    {
        using var reader = new StreamReader(typeof(ReleaseBuild).Assembly.GetManifestResourceStream("ReleaseBuild.targets")!);
        var text = reader.ReadToEnd();
        var file = Path.Combine(cache.Folder("msbuild"), ShortHash.Of(text) + ".targets");
        if (!File.Exists(file))
        {
            AtomicFile.Write(file, text);
        }

        return file;
    }

    private static string Doubled(string path) => path.Replace(",", ",,", StringComparison.Ordinal).Replace("=", "==", StringComparison.Ordinal);

    private static string Property(string name, params string[] values) => $"-property:{name}=\"{string.Join(';', values.Select(Escape))}\"";

    /// <summary>MSBuild reads a property as an expression, even one from the environment.</summary>
    private static string Escape(string value) => string.Concat(value.Select(letter => "%;,$@'\"\\".Contains(letter) ? Uri.HexEscape(letter) : letter.ToString()));

    /// <summary>The tests may run on an installation that has only a runtime.</summary>
    private static string Dotnet()
    {
        var onPath = (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator).Where(Path.IsPathFullyQualified)
            .Select(folder => Path.Combine(folder, Path.GetFileName(Installation.Muxer)));
        return new[] { Environment.GetEnvironmentVariable("DOTNET_HOST_PATH"), Installation.Muxer }.Concat(onPath)
            .Where(File.Exists)
            .Select(host => File.ResolveLinkTarget(host!, returnFinalTarget: true)?.FullName ?? host!)
            .FirstOrDefault(host => Directory.Exists(Path.Combine(Path.GetDirectoryName(host)!, "sdk"))) ?? "dotnet";
    }
}
