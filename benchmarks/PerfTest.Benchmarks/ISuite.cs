namespace PerfTest.Benchmarks;

/// <summary>One group of measurements. Running and summarising are apart, so that runs can be stopped and added to.</summary>
internal interface ISuite
{
    /// <summary>What selects it on the command line.</summary>
    string Name { get; }

    /// <summary>Measures, and appends what it saw to <see cref="Bench.Raw"/> as it goes.</summary>
    Task Run(Bench bench);

    /// <summary>Writes its tables from the raw files alone, and nothing if it has not run.</summary>
    void Summarise(RawFiles raw, Page page);
}
