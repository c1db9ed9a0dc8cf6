namespace PerfTest.Workers;

/// <summary>
/// Lets an asynchronous framework's frames unwind before the body runs, on the thread that set the test up. Every
/// collection walks them all, and the hundred that xUnit piles up would add 2% to a body that allocates heavily.
/// </summary>
internal static class ShallowStack
{
    [ThreadStatic]
    private static List<Task>? deferred;

    /// <summary>Starts the framework, then runs what it has deferred. Not for a custom one, which may block on the test.</summary>
    public static T Start<T>(Func<T> framework)
    {
        var work = deferred = [];
        try
        {
            return framework();
        }
        finally
        {
            deferred = null;
            work.ForEach(task => task.RunSynchronously(TaskScheduler.Default));
        }
    }

    /// <summary>Outside <see cref="Start"/> the action runs at once: nobody would come back for it.</summary>
    public static Task Defer(Action action)
    {
        if (deferred is null)
        {
            action();
            return Task.CompletedTask;
        }

        deferred.Add(new Task(action, TaskCreationOptions.DenyChildAttach));
        return deferred[^1];
    }
}
