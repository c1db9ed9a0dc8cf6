namespace PerfTest.Benchmarks.Running;

/// <summary>What the suites of one run share.</summary>
internal sealed class Bench(Selection selection, RawFiles raw) : IDisposable
{
    private readonly Dictionary<Framework, Corpus> corpora = [];

    public Selection Selection => selection;

    public RawFiles Raw => raw;

    /// <summary>The corpus through xUnit v2, unless another framework is asked for.</summary>
    public async Task<Corpus> Corpus(Framework? framework = null)
    {
        framework ??= Framework.Xunit;
        return corpora.TryGetValue(framework, out var corpus) ? corpus : corpora[framework] = await Workloads.Corpus.Create(framework);
    }

    /// <summary>Every chosen slowdown in every chosen condition, a round at a time, so that a run which is stopped early has some of each.</summary>
    /// <param name="plan">The usual rounds of each planted slowdown, in each condition.</param>
    public IEnumerable<(Variant Variant, Condition Condition, int Round)> Rounds(params (int Slowdown, int Rounds)[] plan) =>
        from cell in plan
        where selection.Includes(cell.Slowdown)
        let rounds = selection.Rounds(cell.Rounds)
        from round in Enumerable.Range(0, rounds)
        from condition in selection.Conditions
        orderby (double)round / rounds
        select (Variant.For(cell.Slowdown, round + (int)condition), condition, round);

    public void Keep(string file, (Observation[] Observations, double Seconds) command)
    {
        var (observations, seconds) = command;
        Array.ForEach(observations, observation => raw.Append(file, observation));
        var outcomes = observations.GroupBy(observation => observation.Outcome).OrderByDescending(group => group.Count())
            .Select(group => $"{group.Count()} {group.Key}{(group.Count() * 2 < observations.Length ? $" ({string.Join(' ', group.Select(each => each.Name))})" : "")}");
        Console.WriteLine($"{file} +{observations[0].Slowdown}% {observations[0].Condition}: {string.Join(", ", outcomes)} in {seconds:0.0} s");
    }

    public void Dispose()
    {
        foreach (var corpus in corpora.Values)
        {
            corpus.Dispose();
        }
    }
}
