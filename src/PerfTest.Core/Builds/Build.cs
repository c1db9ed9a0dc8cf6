namespace PerfTest.Builds;

/// <summary>The output folder of a test project, from which workers start.</summary>
internal sealed record Build(string Directory, string AssemblyName)
{
    public string AssemblyPath => Path.Combine(Directory, AssemblyName + ".dll");

    public string RuntimeConfigPath => Path.Combine(Directory, AssemblyName + ".runtimeconfig.json");

    public string DepsPath => Path.Combine(Directory, AssemblyName + ".deps.json");
}
