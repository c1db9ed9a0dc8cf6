using System.Diagnostics;
using System.Globalization;
using Microsoft.Win32.SafeHandles;
using PerfTest.Causes;
using PerfTest.Platforms;

namespace PerfTest.Workers;

/// <summary>The entry point of a worker process. Its arguments are three inherited pipes.</summary>
internal static class WorkerProgram
{
    /// <summary>Null except in a launch that looks for the cause of a regression.</summary>
    public static Action<Phase>? Entering { get; private set; }

    private static void Main(string[] args)
    {
        WorkerLifetime.Begin();
        var lifeline = Open(args[2], FileAccess.Read);
        new Thread(() =>
        {
            // The host never writes here, so the read ends only when the host has, however it died.
            _ = lifeline.ReadByte();
            WorkerLifetime.End(Process.GetCurrentProcess());
        })
        { IsBackground = true }.Start();

        Entering = Environment.GetEnvironmentVariable(Observation.FileVariable) is { } file ? Observation.Start(file) : null;
        var channel = new Channel(Open(args[0], FileAccess.Read), Open(args[1], FileAccess.Write));
        channel.Send(Worker.Run((Job)channel.Receive(), channel));

        // Returning would wait for any foreground thread that the test left behind.
        Environment.Exit(0);
    }

    // A pipe stream would load the socket stack on Unix.
    private static FileStream Open(string handle, FileAccess access) =>
        new(new SafeFileHandle(nint.Parse(handle, CultureInfo.InvariantCulture), ownsHandle: true), access, bufferSize: 0);
}
