namespace PerfTest.Sampling;

/// <summary>
/// Picks the rounds of one launch that fell between the bursts of other work. It goes by looks at the machine and never by
/// the rounds' own times, which would leave out the body's collections and rare slow calls too.
/// </summary>
/// <param name="look">The share of the CPU time that others take just now.</param>
internal sealed class Lulls(Func<double> look)
{
    /// <summary>Several turns of a scheduler, so that a thread which wants a core gets it within a look.</summary>
    public static readonly TimeSpan LookTime = TimeSpan.FromMilliseconds(10);

    private const double Calm = 0.05;

    /// <summary>After this much time in dropped rounds, the machine is taken to be always busy and every round is kept.</summary>
    private const double MostDroppedNanoseconds = 4e9;

    private readonly List<double> looks = [];
    private double droppedNanoseconds;

    /// <summary>
    /// The load that the kept rounds met. Short bursts can fall between two calm looks, and do so on a look as often as
    /// on a round: so this is the mean of the looks that lie between calm ones.
    /// </summary>
    public double Load => GaveUp ? looks.Average()
        : looks.Zip(looks.Skip(1), looks.Skip(2)).Where(near => near is ( < Calm, _, < Calm)).Select(near => near.Second).DefaultIfEmpty(looks.Average()).Average();

    private bool GaveUp => droppedNanoseconds > MostDroppedNanoseconds;

    /// <summary>Called after each round, with how long it took.</summary>
    public bool KeepsRound(double nanoseconds)
    {
        looks.Add(look());
        var keeps = GaveUp || looks is [.., < Calm, < Calm];
        droppedNanoseconds += keeps ? 0 : nanoseconds + LookTime.TotalNanoseconds;
        return keeps;
    }
}
