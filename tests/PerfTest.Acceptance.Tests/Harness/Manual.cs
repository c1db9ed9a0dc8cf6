namespace PerfTest.Acceptance.Harness;

/// <summary>The docs as test input, so that what they show is what is tested.</summary>
internal static class Manual
{
    /// <summary>The command that messages give for an update, in this system's shell.</summary>
    public static string Update => OperatingSystem.IsWindows() ? "dotnet test -e PERFTEST_UPDATE=1" : "PERFTEST_UPDATE=1 dotnet test";

    public static List<string> Blocks(string page, string language)
    {
        List<string> blocks = [.. File.ReadAllText(Path.Combine(Checkout.Root, page)).ReplaceLineEndings("\n").Split($"```{language}\n").Skip(1).Select(rest => rest.Split("```")[0])];
        Assert.NotEmpty(blocks);
        return blocks;
    }
}
