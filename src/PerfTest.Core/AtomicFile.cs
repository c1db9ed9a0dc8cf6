using System.Text;

namespace PerfTest;

internal static class AtomicFile
{
    /// <summary>
    /// Leaves the old text or the new, whenever the process dies or the disk fills. The draft has a fixed name, so the next
    /// write clears away one that a kill left behind; two processes must not write one path at once.
    /// </summary>
    public static void Write(string path, string text)
    {
        var draft = path + ".tmp";
        Directory.CreateDirectory(Path.GetDirectoryName(path)!);
        File.Delete(draft);
        try
        {
            using (var stream = new FileStream(draft, FileMode.CreateNew))
            {
                stream.Write(Encoding.UTF8.GetBytes(text));
                stream.Flush(flushToDisk: true);
            }

            File.Move(draft, path, overwrite: true);
        }
        finally
        {
            File.Delete(draft);
        }
    }
}
