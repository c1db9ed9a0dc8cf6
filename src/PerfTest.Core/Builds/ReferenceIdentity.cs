namespace PerfTest.Builds;

/// <summary>Names an accepted build in a baseline file.</summary>
/// <param name="Build">Its content hash, which is also the text that is followed through git history.</param>
/// <param name="Commit">HEAD at recording, if the working tree held no other sources.</param>
internal sealed record ReferenceIdentity(string Build, string? Commit);
