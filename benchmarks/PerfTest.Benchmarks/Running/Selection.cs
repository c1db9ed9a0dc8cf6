namespace PerfTest.Benchmarks.Running;

/// <summary>What the command line narrowed the run to. Empty and null mean everything.</summary>
internal sealed record Selection(string[] Names, CorpusHalf? Half, Condition? Condition, int[] Slowdowns, int? Repeats)
{
    public Condition[] Conditions => Condition is { } only ? [only] : Enum.GetValues<Condition>();

    public Workload[] Workloads => [.. Workload.All.Where(workload => Includes(workload.Name) && (Half ?? workload.Half) == workload.Half)];

    public bool Includes(string name) => Names.Length == 0 || Names.Contains(name);

    public bool Includes(int slowdown) => Slowdowns.Length == 0 || Slowdowns.Contains(slowdown);

    public int Rounds(int usual) => Repeats ?? usual;
}
