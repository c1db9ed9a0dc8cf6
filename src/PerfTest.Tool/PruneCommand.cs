using PerfTest.Baselines;
using PerfTest.Builds;

namespace PerfTest.Cli;

/// <summary>Asks a fresh build which tests exist, never a run, which a filter may have narrowed. What cannot be checked is kept.</summary>
internal static class PruneCommand
{
    public static void Run(Session session, bool delete)
    {
        List<string> orphans = [], doubts = [];
        var baselines = session.Settings.BaselinesDirectory;
        var folders = Directory.Exists(baselines)
            ? Directory.GetDirectories(baselines).SelectMany(Directory.GetDirectories).Order(StringComparer.Ordinal)
            : throw new PerfTestException($"There is no folder {baselines}. Run this in a repository with baselines, or set PERFTEST_BASELINES.");
        var examined = Session.WithProgress("Building", progress => folders.Sum(folder =>
        {
            var files = Directory.GetFiles(folder, "*.json").Order(StringComparer.Ordinal).ToList();
            progress($"Building the tests of {Shown(folder)}");
            return files.Count == 0 ? 0 : Try(folder, () =>
            {
                var build = Build(session, Path.GetFileName(Path.GetDirectoryName(folder))!, Path.GetFileName(folder));
                return files.Sum(file => Try(file, () => Examine(build, file)));
            });
        }));

        orphans.Where(_ => delete).ToList().ForEach(File.Delete);
        session.Show(
            new { Examined = examined, Orphans = orphans.Select(Shown), Deleted = delete, Unchecked = doubts },
            () => Session.Say(
            [
                .. orphans.Select(file => $"{(delete ? "Removed" : "No test")}: {Shown(file)}"), .. doubts.Select(doubt => "Kept: " + doubt),
                $"{orphans.Count} of {examined} baselines {(delete ? "were removed" : "have no test")}.{(!delete && orphans.Count > 0 ? " To remove them: perftest prune --delete" : "")}",
            ]));

        string Shown(string path) => Path.GetRelativePath(session.Root, path).Replace('\\', '/');

        int Examine(Build build, string file)
        {
            orphans.AddRange(HasTest(build, file) ? [] : [file]);
            return 1;
        }

        int Try(string path, Func<int> examine)
        {
            try
            {
                return examine();
            }
            catch (PerfTestException exception)
            {
                doubts.Add($"{Shown(path)}, because {exception.Message}");
                return 0;
            }
        }
    }

    private static Build Build(Session session, string assembly, string framework)
    {
        var project = ProjectLocator.Under(session.Root, assembly, assembly)
            ?? throw new PerfTestException($"no single project builds {assembly}. If it is gone, delete this folder");
        var built = session.Dotnet(Path.GetDirectoryName(project)!, ["build", project, "-c", "Release", "-f", framework, "-t:Build", "--getProperty:TargetPath"]);
        return built.Succeeded && built.Output.Trim().Split('\n')[^1] is var file && File.Exists(file)
            ? new Build(Path.GetDirectoryName(file)!, Path.GetFileNameWithoutExtension(file))
            : throw new PerfTestException($"{Path.GetFileName(project)} does not build for {framework}: {ReleaseBuild.Errors(built)}");
    }

    private static bool HasTest(Build build, string file)
    {
        // A test finds its baseline by the file's name, so a file that was moved after a rename still holds the old name.
        var stated = BaselineFormat.Read(file).Test;
        var stem = Path.GetFileNameWithoutExtension(file);
        var name = FileNames.Safe(stated) == stem ? stated : !stem.Contains('-', StringComparison.Ordinal) ? stem : throw new PerfTestException("its name does not tell which test it belongs to");
        var dot = name.LastIndexOf('.');
        return dot > 0 && BodyHash.Of(build, name[..dot], name[(dot + 1)..]) is not null;
    }
}
