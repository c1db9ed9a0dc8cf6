namespace PerfTest.Builds;

/// <summary>Keeps a folder equal to a reference build, apart from PerfTest itself, which is always today's.</summary>
internal static class ReferenceStage
{
    public static readonly string[] OwnAssemblies = ["PerfTest.Core", "PerfTest.Xunit", "PerfTest.Xunit.V3", "PerfTest.NUnit", "PerfTest.MSTest"];

    public static Build Sync(Build reference, Build current, string folder)
    {
        var wanted = Folders.FilesOf(reference.Directory);
        var own = OwnAssemblies.Select(name => new FileInfo(Path.Combine(current.Directory, name + ".dll"))).Where(file => file.Exists).ToList();
        own.ForEach(file => wanted[file.Name] = file);

        // Packages can give different files the same size and date, so those count only within one reference.
        Directory.CreateDirectory(folder);
        var marker = folder + ".source";
        var sameReference = File.Exists(marker) && File.ReadAllText(marker) == reference.Directory;
        File.Delete(marker);

        var present = Folders.FilesOf(folder);
        foreach (var (_, file) in present.Where(pair => !wanted.ContainsKey(pair.Key)))
        {
            Folders.DeleteFile(file);
        }

        RemoveEmptyFolders(folder);
        foreach (var (name, source) in wanted)
        {
            if (!present.TryGetValue(name, out var target) || !AreEqual(source, target, trustDates: sameReference && !own.Contains(source)))
            {
                Folders.Copy(source, Path.Combine(folder, name));
            }
            else if (target.LastWriteTimeUtc != source.LastWriteTimeUtc)
            {
                target.LastWriteTimeUtc = source.LastWriteTimeUtc;
            }
        }

        File.WriteAllText(marker, reference.Directory);
        return reference with { Directory = folder };
    }

    private static bool AreEqual(FileInfo source, FileInfo target, bool trustDates) =>
        source.Length == target.Length
        && ((trustDates && source.LastWriteTimeUtc == target.LastWriteTimeUtc) || ShortHash.OfFile(source.FullName) == ShortHash.OfFile(target.FullName));

    private static void RemoveEmptyFolders(string parent)
    {
        foreach (var folder in new DirectoryInfo(parent).GetDirectories().Where(folder => folder.LinkTarget is null))
        {
            RemoveEmptyFolders(folder.FullName);
            if (!folder.EnumerateFileSystemInfos().Any())
            {
                folder.Delete();
            }
        }
    }
}
