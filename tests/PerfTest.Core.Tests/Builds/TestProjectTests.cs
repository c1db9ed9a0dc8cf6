using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

public sealed class TestProjectTests : IDisposable
{
    private readonly Sandbox sandbox = new();

    public void Dispose() => sandbox.Dispose();

    [Fact]
    public void This_assembly_finds_its_own_project()
    {
        var project = TestProject.Of(typeof(TestProjectTests).Assembly);

        Assert.Equal("PerfTest.Core.Tests.csproj", Path.GetFileName(project.ProjectFile));
        Assert.Equal("net11.0", project.TargetFramework);
        Assert.True(File.Exists(Path.Combine(project.Root!, "PerfTest.sln")));
    }

    [Theory]
    [InlineData("tests/Shop.Tests/Shop.Tests.csproj", "tests/Shop.Tests/bin/Debug/net11.0")]
    [InlineData("tests/Shop.Tests/Shop.Tests.fsproj", "tests/Shop.Tests/bin/x64/Debug/net11.0/linux-x64")]
    [InlineData("tests/Renamed/Renamed.csproj", "tests/Renamed/bin/Debug/net11.0")]
    [InlineData("tests/Shop.Tests/Shop.Tests.csproj", "artifacts/bin/Shop.Tests/debug")]
    [InlineData("tests/Renamed/Renamed.csproj", "artifacts/bin/Renamed/release_net11.0")]
    [InlineData("tests/Shop.Tests/Shop.Tests.csproj", "bin/Debug/net11.0")]
    public void The_project_is_found_and_the_reference_runs_at_the_same_depth(string projectFile, string output)
    {
        sandbox.Write("shop/.git");
        sandbox.Write("shop/Shop.csproj");
        sandbox.Write("shop/" + projectFile);

        var project = At("shop/" + output);

        Assert.Equal(sandbox.PathOf("shop/" + projectFile), project.ProjectFile);
        Assert.Equal(sandbox.PathOf("shop"), project.Root);
        Assert.Equal(Folders.Upwards(project.Host.Directory).Count(), Folders.Upwards(project.FolderBesideHost("reference")!).Count());
    }

    [Fact]
    public void Without_git_the_root_is_the_solutions_folder_or_else_the_projects()
    {
        sandbox.Write("shop/tests/Checks.csproj", "<AssemblyName>Shop.Tests</AssemblyName>");
        Assert.Equal(sandbox.PathOf("shop/tests"), At("shop/tests/bin/Debug/net11.0").Root);

        sandbox.Write("shop/Shop.slnx");
        Assert.Equal(sandbox.PathOf("shop"), At("shop/out").Root);
        Assert.Null(At("shop/out").FolderBesideHost("reference"));
    }

    [Fact]
    public void Artifacts_outside_the_repository_lead_back_through_the_restore()
    {
        var projectFile = sandbox.Write("shop/Shop.Tests.csproj");
        sandbox.Write("out/obj/Shop.Tests/project.assets.json", System.Text.Json.JsonSerializer.Serialize(new { project = new { restore = new { projectPath = projectFile } } }));

        Assert.Equal(projectFile, At("out/bin/Shop.Tests/debug").ProjectFile);
    }

    [Fact]
    public void Without_sources_there_is_no_root_and_the_cause_is_named()
    {
        var project = At("dropped");
        var provider = new BuildProvider(project, sandbox.NewPath(), sandbox.PathOf("baselines"));

        Assert.Null(project.Root);
        Assert.Contains("sources of Shop.Tests are not here", provider.FindReference(new(Repository.Hash, null), "a.json", default).Description);
    }

    private TestProject At(string output)
    {
        // The runtime's assemblies were compiled in no folder of this machine.
        File.Copy(typeof(System.Web.HttpUtility).Assembly.Location, sandbox.Write(output + "/Shop.Tests.dll"), overwrite: true);
        return new(new(sandbox.PathOf(output), "Shop.Tests"), "net11.0");
    }
}
