namespace PerfTest.Acceptance.Harness;

/// <summary>How <c>dotnet test</c> is called.</summary>
internal sealed record TestOptions
{
    /// <summary>Each as <c>NAME=value</c>.</summary>
    public string[] Variables { get; init; } = [];

    public string? Filter { get; init; }

    public string Configuration { get; init; } = "Release";

    public string Project { get; init; } = UserRepository.TestProject;

    public string[] Arguments { get; init; } = [];
}
