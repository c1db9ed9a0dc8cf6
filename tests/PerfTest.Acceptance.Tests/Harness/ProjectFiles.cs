namespace PerfTest.Acceptance.Harness;

/// <summary>What a <see cref="UserRepository"/> starts with.</summary>
internal static class ProjectFiles
{
    /// <summary>The one line that a user adds to a test project.</summary>
    public static string PerfTestReference(Framework framework) => Reference($"{framework.Package}/{Packages.Version}");

    public static Dictionary<string, string> For(Framework framework) => new()
    {
        [".gitignore"] = "bin/\nobj/\nTestResults/\n",
        ["nuget.config"] = Packages.NuGetConfig,
        ["global.json"] = $$"""{ "test": { "runner": "{{(framework.UsesTestingPlatform ? "Microsoft.Testing.Platform" : "VSTest")}}" } }""",
        // The last four only make restores and builds quicker.
        ["Directory.Build.props"] = """
            <Project>
              <PropertyGroup>
                <TargetFramework>net11.0</TargetFramework>
                <ImplicitUsings>enable</ImplicitUsings>
                <Nullable>enable</Nullable>
                <NuGetAudit>false</NuGetAudit>
                <RunAnalyzers>false</RunAnalyzers>
                <EnableNETAnalyzers>false</EnableNETAnalyzers>
                <SatelliteResourceLanguages>en</SatelliteResourceLanguages>
              </PropertyGroup>
            </Project>
            """,
        [UserRepository.LibraryProject] = """
            <Project Sdk="Microsoft.NET.Sdk">
            </Project>
            """,
        [UserRepository.TestProject] = $"""
            <Project Sdk="Microsoft.NET.Sdk">
              <PropertyGroup>{framework.Properties}</PropertyGroup>
              <ItemGroup>
                {string.Join("\n    ", framework.References.Select(Reference))}
                {PerfTestReference(framework)}
                <ProjectReference Include="../../{UserRepository.LibraryProject}" />
                <Using Include="PerfTest;{framework.Namespace}" />
              </ItemGroup>
            </Project>
            """,
    };

    private static string Reference(string package) => $"""<PackageReference Include="{package.Split('/')[0]}" Version="{package.Split('/')[1]}" />""";
}
