using PerfTest.Running;

namespace PerfTest.Tests.Running;

public class MachineLockTests
{
    private readonly string name = $"PerfTest.Tests.{Guid.NewGuid():N}";

    [Fact]
    public void A_second_taker_waits_until_it_is_cancelled()
    {
        using var held = new MachineLock(name, CancellationToken.None);
        Exception? outcome = null;

        OnAnotherThread(() => outcome = Record.Exception(() => new MachineLock(name, new CancellationToken(canceled: true))));

        Assert.IsType<OperationCanceledException>(outcome);
    }

    [Fact]
    public void A_holder_that_never_lets_go_fails_the_waiting_test_instead_of_hanging_it()
    {
        using var held = new MachineLock(name, CancellationToken.None);
        Exception? outcome = null;

        OnAnotherThread(() => outcome = Record.Exception(() => new MachineLock(name, CancellationToken.None, polls: 2)));

        Assert.Contains("suspended", Assert.IsType<PerfTestException>(outcome).Message);
    }

    [Fact]
    public void A_holder_that_dies_frees_it()
    {
        MachineLock? abandoned = null;
        OnAnotherThread(() => abandoned = new MachineLock(name, CancellationToken.None));
        using var patience = new CancellationTokenSource(TimeSpan.FromSeconds(30));

        Assert.Null(Record.Exception(() => new MachineLock(name, patience.Token).Dispose()));
        GC.KeepAlive(abandoned);
    }

    [Fact]
    public void Others_take_their_turn_while_the_holder_steps_aside()
    {
        using var otherHadItsTurn = new CancellationTokenSource();
        using var held = new MachineLock(name, otherHadItsTurn.Token);
        var other = new Thread(() =>
        {
            using var turn = new MachineLock(name, CancellationToken.None);
            otherHadItsTurn.Cancel();
        });
        other.Start();

        Assert.Throws<OperationCanceledException>(() => held.StepAside(TimeSpan.FromMinutes(1)));
        other.Join();
    }

    [Fact]
    public void The_holder_has_it_again_after_stepping_aside_and_another_name_is_free()
    {
        using var held = new MachineLock(name, CancellationToken.None);
        held.StepAside(TimeSpan.Zero);
        Exception?[] outcomes = [];

        OnAnotherThread(() => outcomes = Array.ConvertAll([name, name + "2"], each => Record.Exception(() => new MachineLock(each, CancellationToken.None, polls: 1).Dispose())));

        Assert.Equal([true, false], outcomes.Select(outcome => outcome is PerfTestException));
    }

    private static void OnAnotherThread(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        thread.Join();
    }
}
