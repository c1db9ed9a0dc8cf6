using PerfTest.Builds;

namespace PerfTest.Baselines;

/// <summary>The baseline file of one test method.</summary>
internal sealed class BaselineStore(string directory, TestId test)
{
    /// <summary>Each target framework has its own file, since they run at the same time.</summary>
    public string Path { get; } = System.IO.Path.Combine(directory, FileNames.Safe(test.Assembly), FileNames.Safe(test.Framework), FileNames.Safe(test.MethodName) + ".json");

    /// <summary>The test's row, or null if it has none.</summary>
    /// <exception cref="BaselineFormatException">The file is there but cannot be read.</exception>
    public BaselineRow? Read() => ReadFile()?.Rows.FirstOrDefault(row => row.Row == test.Row);

    /// <summary>
    /// Replaces the test's row and keeps the others. Of a damaged file it keeps those that are intact, and it never touches
    /// one from a newer PerfTest. The caller holds the machine's lock, so no other update comes between the read and the write.
    /// </summary>
    public void Write(BaselineRow row)
    {
        IEnumerable<BaselineRow> rows;
        try
        {
            rows = ReadFile()?.Rows ?? [];
        }
        catch (BaselineFormatException exception) when (!exception.IsNewer)
        {
            rows = BaselineFormat.IntactRows(exception.Text);
        }

        var file = new BaselineFile { Format = BaselineFile.CurrentFormat, Test = test.MethodName, Rows = [.. rows.Where(other => other.Row != row.Row).Append(row).OrderBy(each => each.Row, StringComparer.Ordinal)] };
        try
        {
            AtomicFile.DeleteDrafts(CreateFolder());
            AtomicFile.Write(Path, BaselineFormat.Write(file), durable: true);
        }
        catch (Exception exception) when (Folders.IsFileError(exception))
        {
            throw new PerfTestException($"The baseline {Path} could not be written, and is as it was: {exception.Message}");
        }
    }

    /// <summary>A pull request can bring a link in place of a folder, which would lead the write anywhere.</summary>
    private string CreateFolder()
    {
        var folder = new FileInfo(Path).Directory!;
        if (Array.Find([folder, folder.Parent!], each => each.LinkTarget is not null) is { } link)
        {
            throw new IOException($"{link} is a link. Replace it with a folder, or set PERFTEST_BASELINES.");
        }

        folder.Create();
        return folder.FullName;
    }

    private BaselineFile? ReadFile()
    {
        BaselineFile file;
        try
        {
            file = BaselineFormat.Read(Path);
        }
        catch (Exception exception) when (exception is FileNotFoundException or DirectoryNotFoundException)
        {
            return null;
        }
        catch (Exception exception) when (Folders.IsFileError(exception))
        {
            throw new PerfTestException($"The baseline {Path} cannot be opened: {exception.Message}");
        }

        // Any other name is fine: people move the file when they rename a test.
        return file.Test != test.MethodName && string.Equals(file.Test, test.MethodName, StringComparison.OrdinalIgnoreCase)
            ? throw new PerfTestException($"{test.MethodName} and {file.Test} differ only in case, and so share the file {Path}. Rename one of them, or delete the file if the other is gone.")
            : file;
    }
}
