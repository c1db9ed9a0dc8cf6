namespace PerfTest.Workers;

/// <summary>Brings one test to life in a worker, with its framework's real set-up and tear-down.</summary>
internal interface IWorkerAdapter
{
    /// <summary>
    /// Runs the method and returns after its tear-down. The adapter's hook calls <see cref="Worker.Measure"/> in place
    /// of the body for the row that <see cref="Worker.Wants"/>, and does as little as it can for the others.
    /// </summary>
    void Run(Worker worker);
}
