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
    /// Replaces the test's row and keeps the others. A file that is damaged is replaced whole, but never one from a newer
    /// PerfTest. The caller holds the machine's lock, so no other update can come between the read and the write.
    /// </summary>
    public void Write(BaselineRow row)
    {
        IEnumerable<BaselineRow> others;
        try
        {
            others = ReadFile()?.Rows.Where(other => other.Row != row.Row) ?? [];
        }
        catch (BaselineFormatException exception) when (!exception.IsNewer)
        {
            others = [];
        }

        var file = new BaselineFile { Format = BaselineFile.CurrentFormat, Test = test.MethodName, Rows = [.. others.Append(row).OrderBy(each => each.Row, StringComparer.Ordinal)] };
        try
        {
            Directory.CreateDirectory(System.IO.Path.GetDirectoryName(Path)!);
            AtomicFile.DeleteDrafts(Path);
            AtomicFile.Write(Path, BaselineFormat.Write(file), durable: true);
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            throw new PerfTestException($"The baseline {Path} could not be written, and is as it was: {exception.Message}");
        }
    }

    private BaselineFile? ReadFile()
    {
        BaselineFile file;
        try
        {
            using var reader = new StreamReader(Path);
            file = reader.BaseStream is { CanSeek: true, Length: > 0 and <= BaselineFormat.MostBytes }
                ? BaselineFormat.Parse(reader.ReadToEnd())
                : throw new BaselineFormatException($"it is empty or larger than {BaselineFormat.MostBytes >> 20} MB");
        }
        catch (Exception exception) when (exception is FileNotFoundException or DirectoryNotFoundException)
        {
            return null;
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            throw new PerfTestException($"The baseline {Path} cannot be opened: {exception.Message}");
        }

        // Any other name is fine: people move the file when they rename a test.
        return file.Test != test.MethodName && string.Equals(file.Test, test.MethodName, StringComparison.OrdinalIgnoreCase)
            ? throw new PerfTestException($"{test.MethodName} and {file.Test} differ only in case, and so share the file {Path}. Rename one of them, or delete the file if the other is gone.")
            : file;
    }
}
