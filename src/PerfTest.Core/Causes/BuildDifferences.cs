using System.Text.Json;
using PerfTest.Builds;

namespace PerfTest.Causes;

/// <summary>What differs between two builds, as far as it can have touched a test.</summary>
internal static class BuildDifferences
{
    /// <summary>Code that the body runs comes first, then settings, then what is only known to have run at some point.</summary>
    public static IEnumerable<string> Lines(Build reference, Build current, Observation seen, bool warmedUp)
    {
        var (before, now) = (Packages(reference), Packages(current));
        var owners = now.SelectMany(package => package.Value.Files.Select(file => (File: file, Package: package.Key))).ToLookup(each => each.File, each => each.Package);
        var changed = Directory.GetFiles(current.Directory, "*.dll").Select(file => (File: file, Old: Path.Combine(reference.Directory, Path.GetFileName(file))))
            .Where(pair => !File.Exists(pair.Old) || ShortHash.OfFile(pair.Old) != ShortHash.OfFile(pair.File))
            .SelectMany(pair => ChangedMethods.In(pair.File, pair.Old, seen).Select(method => (Package: owners[Path.GetFileName(pair.File)].FirstOrDefault() ?? "", Method: method)))
            .ToLookup(each => each.Package, each => each.Method);

        var doubt = warmedUp ? ", in set-up or on a rare path" : "";

        // A new method is reached through a changed one, which is the better place to start reading.
        var methods = changed[""].GroupBy(method => method.Name).Select(parts => (
            Rank: parts.Any(part => part.InBody) ? 0 : 2,
            Weight: parts.Sum(part => part.Weight) / (parts.First().IsNew ? 2 : 1),
            Text: $"{parts.Key} {(parts.First().IsNew ? "is new" : "changed")}{(parts.Any(part => part.InBody) ? "" : doubt)}"));
        var packages = changed.Where(package => package.Key.Length > 0 && before.GetValueOrDefault(package.Key)?.Version != now[package.Key].Version).Select(package => (
            Rank: package.Any(method => method.InBody) ? 0 : 3,
            Weight: int.MaxValue,
            Text: $"package {package.Key} {(before.TryGetValue(package.Key, out var old) ? $"went from {old.Version} to" : "is new, at")} {now[package.Key].Version}"));
        return methods.Concat(packages).Concat(Settings(reference, current).Select(text => (Rank: 1, Weight: 0, Text: text)))
            .OrderBy(line => line.Rank).ThenByDescending(line => line.Weight).ThenBy(line => line.Text, StringComparer.Ordinal).Select(line => line.Text);
    }

    private static Dictionary<string, Package> Packages(Build build)
    {
        using var deps = JsonDocument.Parse(File.ReadAllText(build.DepsPath));
        var libraries = deps.RootElement.GetProperty("libraries");
        return deps.RootElement.GetProperty("targets").EnumerateObject().Last().Value.EnumerateObject()
            .Where(library => libraries.GetProperty(library.Name).GetProperty("type").ValueEquals("package"))
            .ToDictionary(library => library.Name.Split('/')[0], library => new Package(
                library.Name.Split('/')[1],
                library.Value.TryGetProperty("runtime", out var files) ? [.. files.EnumerateObject().Select(file => Path.GetFileName(file.Name))] : []));
    }

    /// <summary>Only the names, since a value can be a secret.</summary>
    private static IEnumerable<string> Settings(Build reference, Build current)
    {
        var (before, now) = (Read(reference), Read(current));
        return before.Except(now).Concat(now.Except(before)).Select(setting => $"runtime setting {setting.Name} changed").Distinct();

        static List<(string Name, string Value)> Read(Build build)
        {
            using var config = JsonDocument.Parse(File.ReadAllText(build.RuntimeConfigPath));
            return config.RootElement.GetProperty("runtimeOptions").TryGetProperty("configProperties", out var properties)
                ? [.. properties.EnumerateObject().Select(property => (property.Name, property.Value.GetRawText()))]
                : [];
        }
    }

    private sealed record Package(string Version, string[] Files);
}
