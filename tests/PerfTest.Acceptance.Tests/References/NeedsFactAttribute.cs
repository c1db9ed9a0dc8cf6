namespace PerfTest.Acceptance.References;

/// <summary>A test that needs one of the programs which <c>.ci/install-tools</c> installs.</summary>
internal sealed class NeedsFactAttribute : FactAttribute
{
    public const string Actionlint = "actionlint/bin/actionlint";
    public const string GitLfs = "git-lfs/bin/git-lfs";

    public NeedsFactAttribute(string program) => Skip = File.Exists(PathOf(program)) ? null : $"Needs {program}. Run .ci/install-tools.";

    public static string PathOf(string program) => Path.GetFullPath(program, Path.Combine(Checkout.Root, "artifacts", "tools"));
}
