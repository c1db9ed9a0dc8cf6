using System.Text;

namespace PerfTest;

/// <summary>Reads a child's output as it comes, so that the child never blocks on it.</summary>
internal sealed class PipeDrain
{
    private readonly StringBuilder text = new();
    private readonly Thread reader;
    private readonly int keptCharacters;
    private bool cut;

    /// <param name="stream">The child's standard output or error.</param>
    /// <param name="keptCharacters">How much to keep of the start, and again of the end.</param>
    public PipeDrain(StreamReader stream, int keptCharacters = int.MaxValue / 2)
    {
        this.keptCharacters = keptCharacters;

        // Its own thread, since the host's pool may be taken up by other tests.
        reader = new Thread(() => Drain(stream)) { IsBackground = true };
        reader.Start();
    }

    /// <summary>The wait for the end is bounded, because a grandchild may hold the pipe for good.</summary>
    public string Read(TimeSpan patience)
    {
        reader.Join(patience);
        lock (text)
        {
            return (cut ? text.ToString().Insert(keptCharacters, "\n[...]\n") : text.ToString()).Replace("\r\n", "\n", StringComparison.Ordinal);
        }
    }

    private void Drain(StreamReader stream)
    {
        using (stream)
        {
            var buffer = new char[4096];
            for (int read; (read = stream.Read(buffer)) > 0;)
            {
                lock (text)
                {
                    if (text.Append(buffer, 0, read).Length > 2 * keptCharacters)
                    {
                        text.Remove(keptCharacters, text.Length - (2 * keptCharacters));
                        cut = true;
                    }
                }
            }
        }
    }
}
