namespace PerfTest.Builds;

/// <summary>Names an accepted build in a baseline file.</summary>
/// <param name="Build">Its content hash, which is also the text that is followed through git history.</param>
/// <param name="Commit">HEAD at recording, if the working tree held no other sources.</param>
internal sealed record ReferenceIdentity(string Build, string? Commit)
{
    /// <summary>Anyone can edit a baseline, and these values go into paths and git arguments.</summary>
    public void Validate(string baselineFile)
    {
        if (!ShortHash.IsHex(Build, 8) || (Commit is not null && !ShortHash.IsHex(Commit, 40)))
        {
            throw new PerfTestException(
                $"The \"reference\" in {baselineFile} is damaged: \"build\" and \"commit\" must be whole hashes in lower-case hexadecimal. " +
                "Restore the file from git, or record it again with PERFTEST_UPDATE=all.");
        }
    }
}
