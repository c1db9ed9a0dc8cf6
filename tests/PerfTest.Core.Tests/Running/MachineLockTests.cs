using PerfTest.Running;

namespace PerfTest.Tests.Running;

public class MachineLockTests
{
    private readonly string name = $"PerfTest.Tests.{Guid.NewGuid():N}";

    [Fact]
    public void A_second_taker_waits_until_it_is_cancelled()
    {
        using var held = new MachineLock(CancellationToken.None, name);
        Exception? outcome = null;

        OnAnotherThread(() => outcome = Record.Exception(() => new MachineLock(new CancellationToken(canceled: true), name)));

        Assert.IsType<OperationCanceledException>(outcome);
    }

    [Fact]
    public void A_holder_that_never_lets_go_fails_the_waiting_test_instead_of_hanging_it()
    {
        using var held = new MachineLock(CancellationToken.None, name);
        Exception? outcome = null;

        OnAnotherThread(() => outcome = Record.Exception(() => new MachineLock(CancellationToken.None, name, polls: 2)));

        Assert.Contains("suspended", Assert.IsType<PerfTestException>(outcome).Message);
    }

    [Fact]
    public void A_holder_that_dies_frees_it()
    {
        MachineLock? abandoned = null;
        OnAnotherThread(() => abandoned = new MachineLock(CancellationToken.None, name));
        using var patience = new CancellationTokenSource(TimeSpan.FromSeconds(30));

        Assert.Null(Record.Exception(() => new MachineLock(patience.Token, name).Dispose()));
        GC.KeepAlive(abandoned);
    }

    private static void OnAnotherThread(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        thread.Join();
    }
}
