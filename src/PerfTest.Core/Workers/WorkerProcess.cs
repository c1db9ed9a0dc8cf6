using System.Diagnostics;
using System.IO.Pipes;
using PerfTest.Platforms;

namespace PerfTest.Workers;

/// <summary>
/// The host's handle on one worker. Every wait is bounded. The pipes have no name, so no other user can reach them.
/// </summary>
internal sealed class WorkerProcess : IDisposable
{
    /// <summary>How soon a death is noticed when a child of the worker keeps the pipe open.</summary>
    private const int PollMilliseconds = 100;

    /// <summary>Of each end of its console. The runtime names a crash first, and then prints a stack that may be very deep.</summary>
    private const int KeptCharacters = 1500;

    private static readonly TimeSpan ExitGrace = TimeSpan.FromSeconds(2);

    private readonly AnonymousPipeServerStream lifeline = new(PipeDirection.Out, HandleInheritability.Inheritable);
    private readonly AnonymousPipeServerStream commands = new(PipeDirection.Out, HandleInheritability.Inheritable);
    private readonly Queue<Message?> inbox = new();
    private readonly Process process;
    private readonly Channel channel;
    private readonly PipeDrain standardOutput;
    private readonly PipeDrain standardError;
    private readonly CancellationToken cancellation;
    private bool finished;

    public WorkerProcess(ProcessStartInfo start, Job job, CancellationToken cancellation)
    {
        this.cancellation = cancellation;
        var answers = new AnonymousPipeServerStream(PipeDirection.In, HandleInheritability.Inheritable);
        AnonymousPipeServerStream[] pipes = [commands, answers, lifeline];
        Array.ForEach(pipes, pipe => start.ArgumentList.Add(pipe.GetClientHandleAsString()));
        process = Process.Start(start)!;
        Array.ForEach(pipes, pipe => pipe.DisposeLocalCopyOfClientHandle());
        process.StandardInput.Close();
        standardOutput = new PipeDrain(process.StandardOutput, KeptCharacters);
        standardError = new PipeDrain(process.StandardError, KeptCharacters);
        channel = new Channel(answers, commands);
        new Thread(ReadAnswers) { IsBackground = true }.Start();
        Send(job);
    }

    public void Send(Message message)
    {
        try
        {
            channel.Send(message);
        }
        catch (Exception exception) when (exception is IOException or ObjectDisposedException)
        {
            // The worker is gone, and the next Receive says how.
        }
    }

    /// <summary>Waits for the next message, which must be a <typeparamref name="T"/>.</summary>
    /// <param name="phase">What the worker is doing, to follow "while" in an error.</param>
    /// <param name="patience">How long it may stay silent.</param>
    public T Receive<T>(string phase, Patience patience)
        where T : Message
    {
        Message? message;
        do
        {
            message = Take(phase, patience);
        }
        while (message is Warming);

        finished = message is Done or Stopped;
        return message switch
        {
            T expected => expected,
            Stopped stopped => throw new WorkerException(stopped),
            _ => throw Death(phase),
        };
    }

    public void Dispose()
    {
        if (finished)
        {
            process.WaitForExit(ExitGrace);
        }

        WorkerLifetime.End(process);
        process.WaitForExit(ExitGrace);
        process.Dispose();
        lifeline.Dispose();
        commands.Dispose();
    }

    private Message? Take(string phase, Patience patience)
    {
        lock (inbox)
        {
            // Polls are counted instead of reading a clock, so that a laptop's sleep is not taken for a hang.
            for (var polls = 0L; inbox.Count == 0; polls++)
            {
                cancellation.ThrowIfCancellationRequested();
                if (polls * PollMilliseconds >= patience.Limit.TotalMilliseconds)
                {
                    throw new WorkerException(new Stopped(StopReason.Failed, patience.Explain(phase)));
                }

                var exited = polls > 0 && process.HasExited;
                if (!Monitor.Wait(inbox, exited ? ExitGrace : TimeSpan.FromMilliseconds(Math.Min(PollMilliseconds, patience.Limit.TotalMilliseconds))) && exited)
                {
                    return null;
                }
            }

            cancellation.ThrowIfCancellationRequested();
            return inbox.Dequeue();
        }
    }

    private WorkerException Death(string phase)
    {
        const int KilledOnUnix = 128 + 9;
        var how = !process.WaitForExit(ExitGrace) ? "stopped answering"
            : process.ExitCode == KilledOnUnix && !OperatingSystem.IsWindows() ? "was killed, which is what the system does when memory runs out,"
            : $"exited with code {process.ExitCode}";
        WorkerLifetime.End(process);
        var console = $"{standardError.Read(ExitGrace).Trim()}\n{standardOutput.Read(ExitGrace)}".Trim();
        return new WorkerException(new Stopped(StopReason.Failed, $"The worker process {how} while {phase}.{(console.Length > 0 ? " Its output:\n" + console : "")}"));
    }

    private void ReadAnswers()
    {
        using (channel)
        {
            Message? message;
            do
            {
                try
                {
                    message = channel.Receive();
                }
                catch (IOException)
                {
                    message = null;
                }

                lock (inbox)
                {
                    inbox.Enqueue(message);
                    Monitor.Pulse(inbox);
                }
            }
            while (message is not (null or Done or Stopped));
        }
    }
}
