using System.IO.Enumeration;

namespace PerfTest.Builds;

internal static class Folders
{
    /// <summary>The folder itself, then each parent.</summary>
    public static IEnumerable<string> Upwards(string folder)
    {
        for (var current = Path.TrimEndingDirectorySeparator(folder); current is not null; current = Path.GetDirectoryName(current))
        {
            yield return current;
        }
    }

    /// <summary>The files of a build by relative path, without any results or cache that were put there.</summary>
    public static Dictionary<string, FileInfo> FilesOf(string build) =>
        new FileSystemEnumerable<FileInfo>(build, (ref entry) => (FileInfo)entry.ToFileSystemInfo(), new() { RecurseSubdirectories = true, AttributesToSkip = 0 })
        {
            ShouldIncludePredicate = (ref entry) => !entry.IsDirectory,
            ShouldRecursePredicate = (ref entry) => entry.FileName is not ("TestResults" or BuildCache.OwnFolderName),
        }.ToDictionary(file => Path.GetRelativePath(build, file.FullName));

    /// <summary>Replaces the file rather than its content, which a process may still have mapped.</summary>
    public static void Copy(FileInfo source, string target)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(target)!);
        DeleteFile(new FileInfo(target));

        // File.Copy refuses a file that another process is writing, such as the log of a test that runs meanwhile.
        using var input = new FileStream(source.FullName, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
        using var output = File.Create(target);
        input.CopyTo(output);
        output.Flush();
        File.SetLastWriteTimeUtc(output.SafeFileHandle, source.LastWriteTimeUtc);
        if (!OperatingSystem.IsWindows())
        {
            File.SetUnixFileMode(output.SafeFileHandle, File.GetUnixFileMode(input.SafeFileHandle));
        }
    }

    /// <summary>
    /// Renames a file over another, or a folder. Windows refuses while anyone has a file of either open, as a virus scanner
    /// or another test does for a moment.
    /// </summary>
    public static void Move(string source, string target)
    {
        const int MostAttempts = 50, PauseMilliseconds = 100;
        for (var attempt = 1; ; attempt++)
        {
            try
            {
                if (Directory.Exists(source))
                {
                    Directory.Move(source, target);
                }
                else
                {
                    File.Move(source, target, overwrite: true);
                }

                return;
            }
            catch (Exception error) when (OperatingSystem.IsWindows() && IsFileError(error) && attempt < MostAttempts)
            {
                Thread.Sleep(PauseMilliseconds);
            }
        }
    }

    public static void DeleteFile(FileInfo file)
    {
        if (OperatingSystem.IsWindows() && file is { Exists: true, IsReadOnly: true })
        {
            file.IsReadOnly = false;
        }

        file.Delete();
    }

    /// <summary>For tidying up: what cannot be deleted now is left for a later sweep.</summary>
    public static void TryDelete(string folder)
    {
        try
        {
            if (OperatingSystem.IsWindows())
            {
                var unlinked = new EnumerationOptions { RecurseSubdirectories = true, AttributesToSkip = FileAttributes.ReparsePoint };
                new DirectoryInfo(folder).GetFiles("*", unlinked).Where(file => file.IsReadOnly).ToList().ForEach(DeleteFile);
            }

            Directory.Delete(folder, recursive: true);
        }
        catch (Exception error) when (IsFileError(error))
        {
        }
    }

    public static bool IsFileError(Exception error) => error is IOException or UnauthorizedAccessException;
}
