using System.Text;

namespace PerfTest.Workers;

/// <summary>Drains a worker's console, so that it never blocks, and keeps the start and the end for when it dies.</summary>
internal sealed class OutputTail
{
    /// <summary>The runtime names a crash first and then prints a stack, which may be very deep.</summary>
    private const int KeptCharacters = 1500;

    private readonly StringBuilder text = new();
    private readonly Thread reader;
    private bool cut;

    public OutputTail(StreamReader stream)
    {
        // Its own thread, since the host's pool may be taken up by other tests.
        reader = new Thread(() => Drain(stream)) { IsBackground = true };
        reader.Start();
    }

    public string Read()
    {
        // Bounded, because a child of the worker may still hold the pipe.
        reader.Join(TimeSpan.FromSeconds(1));
        lock (text)
        {
            return (cut ? text.ToString().Insert(KeptCharacters, "\n[...]\n") : text.ToString()).Trim();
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
                    if (text.Append(buffer, 0, read).Length > 2 * KeptCharacters)
                    {
                        text.Remove(KeptCharacters, text.Length - (2 * KeptCharacters));
                        cut = true;
                    }
                }
            }
        }
    }
}
