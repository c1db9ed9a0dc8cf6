using System.Text;
using PerfTest.Builds;

namespace PerfTest;

/// <summary>Writes that leave the old text or the new, whenever the process dies or the disk fills.</summary>
internal static class AtomicFile
{
    private const string DraftEnding = ".perftest-draft";

    /// <param name="path">In a folder that exists.</param>
    /// <param name="text">The whole file.</param>
    /// <param name="durable">Whether that must also hold when the power fails, which costs a wait for the disk.</param>
    public static void Write(string path, string text, bool durable = false)
    {
        var draft = $"{path}.{Guid.NewGuid():N}{DraftEnding}";
        try
        {
            using (var stream = new FileStream(draft, FileMode.CreateNew))
            {
                stream.Write(Encoding.UTF8.GetBytes(text));
                stream.Flush(flushToDisk: durable);
            }

            Folders.Move(draft, path);
        }
        catch when (File.Exists(draft))
        {
            File.Delete(draft);
            throw;
        }
    }

    /// <summary>Deletes what killed writes left behind. Nobody else may be writing to this folder.</summary>
    public static void DeleteDrafts(string folder) => Array.ForEach(Directory.GetFiles(folder, "*" + DraftEnding), File.Delete);
}
