using System.Diagnostics;

namespace PerfTest.Benchmarks.Running;

internal enum Condition
{
    Quiet,
    Loaded,
}

/// <summary>A noisy neighbour: another process in which each core is busy half of the time, in bursts of arithmetic or of memory traffic.</summary>
internal static class Load
{
    public const string Verb = "load";

    private const int ShortestMilliseconds = 20, LongestMilliseconds = 500;
    private const int BufferBytes = 64 << 20, BlockBytes = 1 << 20;

    /// <summary>Longer than any one command may take.</summary>
    private static readonly TimeSpan Lifetime = TimeSpan.FromMinutes(16);

    public static async Task<T> Under<T>(Condition condition, Func<Task<T>> measure)
    {
        if (condition == Condition.Quiet)
        {
            return await measure();
        }

        using var neighbour = Process.Start(new ProcessStartInfo("dotnet", [typeof(Load).Assembly.Location, Verb]) { RedirectStandardInput = true })!;
        try
        {
            var result = await measure();
            return neighbour.HasExited ? throw new InvalidOperationException("The load ended before the measurement did.") : result;
        }
        finally
        {
            neighbour.StandardInput.Close();
            await neighbour.WaitForExitAsync();
        }
    }

    /// <summary>Runs until its input closes, which also happens when the program that started it dies.</summary>
    public static void Generate()
    {
        for (var core = 0; core < Environment.ProcessorCount; core++)
        {
            new Thread(Bursts) { IsBackground = true }.Start();
        }

        Task.Run(Console.In.ReadToEnd).Wait(Lifetime);
    }

    private static void Bursts()
    {
        var buffer = new byte[BufferBytes];
        while (true)
        {
            var (clock, length, streams) = (Stopwatch.StartNew(), Duration(), Random.Shared.Next(2) == 0);
            for (var at = 0; clock.ElapsedMilliseconds < length; at = (at + BlockBytes) % BufferBytes)
            {
                if (streams)
                {
                    Buffer.BlockCopy(buffer, (at + (BufferBytes / 2)) % BufferBytes, buffer, at, BlockBytes);
                }
                else
                {
                    Random.Shared.NextBytes(buffer.AsSpan(0, 4096));
                }
            }

            Thread.Sleep(Duration());
        }
    }

    private static int Duration() => Random.Shared.Next(ShortestMilliseconds, LongestMilliseconds);
}
