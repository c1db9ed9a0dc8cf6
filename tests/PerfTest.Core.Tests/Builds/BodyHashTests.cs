using PerfTest.Builds;

namespace PerfTest.Tests.Builds;

public sealed class BodyHashTests(BodyHashTests.Versions versions) : IClassFixture<BodyHashTests.Versions>
{
    private const string Source = """
        using System; using System.Linq; using System.Threading.Tasks;
        namespace Shop;
        /*neighbour*/
        public class Base<T> { public int Inherited() => EDIT; }
        public class Tests : Base<int>
        {
            /*member*/
            static int Called() => EDIT;
            public int Caller() => Called();
            public string Text() => "EDIT";
            public long Plain(int n) => n switch { 0 => 1L << 40, 1 => 2, 2 => 3, 3 => 5, _ => EDIT };
            public Func<int, int> Lambda(int n) => x => new { x, n }.GetHashCode() + Enumerable.Range(0, x).Select(Math.Abs).Sum(y => y + EDIT);
            public int Local() { return Inner(); int Inner() => EDIT; }
            public async Task Async() => await Task.Delay(EDIT);
            public Func<Task> AsyncLambda() => async () => await Task.Delay(EDIT);
            public class Nested { public int[] Table() => [1, 2, 3, 4, 5, 6, EDIT]; }
        }
        """;

    [Theory]
    [InlineData("Shop.Tests", "Text")]
    [InlineData("Shop.Tests", "Plain")]
    [InlineData("Shop.Tests", "Lambda")]
    [InlineData("Shop.Tests", "Local")]
    [InlineData("Shop.Tests", "Async")]
    [InlineData("Shop.Tests", "AsyncLambda")]
    [InlineData("Shop.Tests", "Inherited")]
    [InlineData("Shop.Tests+Nested", "Table")]
    public void The_hash_follows_the_body_and_not_its_neighbours(string type, string method)
    {
        var original = BodyHash.Of(versions.Original, type, method);

        Assert.Matches("^[0-9a-f]{16}$", original);
        Assert.Equal(original, BodyHash.Of(versions.WithNeighbours, type, method));
        Assert.NotEqual(original, BodyHash.Of(versions.Edited, type, method));
    }

    [Fact]
    public void Code_that_the_test_calls_is_not_part_of_it() =>
        Assert.Equal(BodyHash.Of(versions.Original, "Shop.Tests", "Caller"), BodyHash.Of(versions.Edited, "Shop.Tests", "Caller"));

    [Theory]
    [InlineData("Shop.Tests", "Missing")]
    [InlineData("Shop.Missing", "Text")]
    public void An_absent_test_has_none(string type, string method) => Assert.Null(BodyHash.Of(versions.Original, type, method));

    public sealed class Versions : IDisposable
    {
        private readonly Sandbox sandbox = new();

        public Versions()
        {
            var original = Source.Replace("EDIT", "100");
            var withNeighbours = original
                .Replace("/*neighbour*/", """class Other { object Run() => new { Name = "other", Id = Guid.NewGuid() }; }""")
                .Replace("/*member*/", "public async Task<int> First(int n) { await Task.Yield(); return new[] { 9, 8, 7, 6 }.Select(Math.Sign).Sum(x => x * n); }");
            foreach (var (name, source) in new[] { ("Original", original), ("WithNeighbours", withNeighbours), ("Edited", Source.Replace("EDIT", "101")) })
            {
                sandbox.Write($"{name}/Tests.cs", source);
                sandbox.Write($"{name}/{name}.csproj", """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net11.0</TargetFramework></PropertyGroup></Project>""");
            }

            sandbox.Write("All.slnx", """<Solution><Project Path="Original/Original.csproj" /><Project Path="WithNeighbours/WithNeighbours.csproj" /><Project Path="Edited/Edited.csproj" /></Solution>""");
            new Repository(sandbox, sandbox.PathOf(".")).Dotnet("build", "-c", "Release", "-m:1", "-p:NuGetAudit=false", "-p:RunAnalyzers=false");
        }

        internal Build Original => Built(nameof(Original));

        internal Build WithNeighbours => Built(nameof(WithNeighbours));

        internal Build Edited => Built(nameof(Edited));

        public void Dispose() => sandbox.Dispose();

        private Build Built(string name) => new(sandbox.PathOf($"{name}/bin/Release/net11.0"), name);
    }
}
