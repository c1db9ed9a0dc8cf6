namespace PerfTest.Benchmarks.Workloads;

/// <summary>The code of the user's repository: the files in <c>benchmarks/Corpus</c>, and the few lines that call each workload.</summary>
internal static class Sources
{
    /// <summary>The methods of every workload's test class.</summary>
    public const string Usual = "Usual", Tight = "Tight", Memory = "Memory";

    public const string Library = "src/Shop", Tests = "tests/Shop.Tests";

    private static readonly string Folder = Path.Combine(Checkout.Root, "benchmarks", "Corpus");

    public static void Copy(string folder, UserRepository repository, string target)
    {
        foreach (var file in Directory.GetFiles(Path.Combine(Folder, folder)))
        {
            repository.Write($"{target}/{Path.GetFileName(file)}", File.ReadAllText(file));
        }
    }

    public static void WriteLibrary(UserRepository repository)
    {
        Copy("Shop", repository, Library);
        repository.Replace(UserRepository.LibraryProject, "</Project>", """
              <ItemGroup>
                <PackageReference Include="Markdig" Version="1.9.0" />
                <PackageReference Include="Newtonsoft.Json" Version="13.0.4" />
              </ItemGroup>
            </Project>
            """);
    }

    public static void WriteVariant(UserRepository repository, Variant variant)
    {
        repository.Write($"{Library}/Plant.cs", File.ReadAllText(Path.Combine(Folder, "Shop", "Plant.cs")));
        repository.Replace($"{Library}/Plant.cs", "Percent = 0;", $"Percent = {variant.Slowdown};");
        repository.Write($"{Library}/Added.cs", variant.Source);
    }

    /// <summary>Writes a console program that references the library, and returns its project file.</summary>
    public static string WriteProgram(UserRepository repository, string name, string items = "")
    {
        var project = $"programs/{name}/{name}.csproj";
        repository.Write(project, $"""
            <Project Sdk="Microsoft.NET.Sdk">
              <PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>
              <ItemGroup><ProjectReference Include="../../{UserRepository.LibraryProject}" />{items}</ItemGroup>
            </Project>
            """);
        return project;
    }

    public static string TestsFor(Framework framework)
    {
        var (type, method) = framework.Package switch
        {
            "PerfTest.NUnit" => ("", "PerfTest"),
            "PerfTest.MSTest" => ("[TestClass]", "PerfTestMethod"),
            _ => ("", "PerfFact"),
        };
        return ForEach(workload =>
        {
            // An async test method would allocate a state machine that the peer's benchmark does not have.
            var (returns, call) = workload.IsAsync ? ("Task", "workload.Run()") : ("void", "Perf.Consume(workload.Run())");
            return $$"""
                {{type}} public class {{workload.Name}}
                {
                    private readonly Shop.{{workload.Name}} workload = new();

                    [{{method}}]
                    public {{returns}} {{Usual}}() => {{call}};

                    [{{method}}(MaxRegression = "2%")]
                    public {{returns}} {{Tight}}() => {{call}};

                    [{{method}}]
                    public {{(workload.IsAsync ? "async Task" : "void")}} {{Memory}}()
                    {
                        {{(workload.IsAsync ? "await Perf.MeasureAsync" : "Perf.Measure")}}(() => workload.Run());
                        Shop.PeakMemory.Note();
                    }
                }
                """;
        });
    }

    public static string ForEach(Func<Workload, string> type) => $"namespace Corpus;\n\n{string.Join("\n\n", Workload.All.Select(type))}\n";
}
