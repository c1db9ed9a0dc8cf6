using System.Diagnostics;
using PerfTest.Builds;

namespace PerfTest.Benchmarks.References;

/// <summary>What finding the reference costs, in a repository with a long history.</summary>
internal sealed class ReferenceSuite : ISuite
{
    private const double HitTargetMs = 100;
    private const double MissTargetMs = 1000;

    private enum Step
    {
        PlainBuild,
        Miss,
        FirstHit,
        HitAfterCommit,
        LaterHit,
        RecordedHit,
        Stage,
    }

    public string Name => "references";

    public async Task Run(Bench bench)
    {
        using var shop = await UserRepository.Create(Framework.Xunit);
        shop.Write("tests/Shop.Tests/CartTests.cs", "public class CartTests { [PerfFact] public void Total() { } }");
        await LongHistory.Write(shop);
        string[] build = ["build", UserRepository.TestProject, "-c", "Release"];
        await shop.Command("dotnet", build).Succeed();
        var project = new TestProject(new(shop.PathOf("tests/Shop.Tests/bin/Release/net11.0"), "Shop.Tests"), "net11.0");

        var rounds = bench.Selection.Rounds(7);
        for (var round = 0; round < rounds; round++)
        {
            // From the oldest baseline towards the newest. Each is a miss, since each has its own commit.
            var baseline = round * LongHistory.Baselines / rounds;
            await shop.Git("clean", "-xdfq", "--", "src", "tests");
            var clock = Stopwatch.StartNew();
            await shop.Command("dotnet", build).Succeed();
            bench.Raw.Append(Name, new Timing(Step.PlainBuild, clock.Elapsed.TotalMilliseconds));

            Find(Step.Miss, NewRun(), baseline);
            Find(Step.FirstHit, NewRun(), baseline);
            await shop.Commit("Move on");
            var run = NewRun();
            var reference = Find(Step.HitAfterCommit, run, baseline);
            Find(Step.LaterHit, run, baseline);
            Time(Step.Stage, () => run.Stage(reference));

            var recorded = run.Accept(project.Host);
            Assert.True(Time(Step.RecordedHit, () => NewRun().FindReference(recorded, "", default)).IsRecordedBuild);
        }

        BuildProvider NewRun() => new(project, shop.Cache, shop.PathOf("baselines"));

        Build Find(Step step, BuildProvider provider, int baseline)
        {
            var search = Time(step, () => provider.FindReference(LongHistory.IdentityOf(baseline), shop.PathOf(LongHistory.PathOf(baseline)), default));
            Assert.EndsWith($"\"{LongHistory.SubjectOf(baseline)}\"", search.Description);
            Assert.Equal(step == Step.Miss, search.Notes.Count > 0);
            return search.Build!;
        }

        T Time<T>(Step step, Func<T> work)
        {
            var clock = Stopwatch.StartNew();
            var result = work();
            bench.Raw.Append(Name, new Timing(step, clock.Elapsed.TotalMilliseconds));
            return result;
        }
    }

    public void Summarise(RawFiles raw, Page page)
    {
        var times = raw.Read<Timing>(Name).ToLookup(timing => timing.Step, timing => timing.Milliseconds);
        if (!times.Contains(Step.RecordedHit))
        {
            return;
        }

        page.Heading("Finding the reference");
        page.Paragraph(
            $"A repository of {LongHistory.Commits:N0} commits and {LongHistory.Baselines:N0} baselines, none of which names its commit. " +
            $"Each figure is the median, then the range. A plain Release build from clean took {Spread(times[Step.PlainBuild])}.");
        page.Targets(
            Against("Miss, beyond the plain build just before it", times[Step.Miss].Zip(times[Step.PlainBuild], (miss, plain) => miss - plain), MissTargetMs),
            Against("Hit, first test of a run", times[Step.FirstHit], HitTargetMs),
            Against("Hit, first test after a new commit", times[Step.HitAfterCommit], HitTargetMs),
            Against("Hit, later test with the same reference", times[Step.LaterHit], HitTargetMs),
            Against("Hit, recorded on this machine", times[Step.RecordedHit], HitTargetMs),
            Against("Copying a reference beside the current build", times[Step.Stage], HitTargetMs));
    }

    private static Finding Against(string measure, IEnumerable<double> times, double targetMs) =>
        new(measure, $"under {targetMs:N0} ms", Spread(times), times.Count(), Median(times) < targetMs);

    private static string Spread(IEnumerable<double> times) => $"{Median(times):N0} ms ({times.Min():N0} to {times.Max():N0})";

    private static double Median(IEnumerable<double> times) => times.Order().ElementAt(times.Count() / 2);

    private sealed record Timing(Step Step, double Milliseconds);
}
