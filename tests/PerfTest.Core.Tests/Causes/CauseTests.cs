using PerfTest.Builds;
using PerfTest.Causes;

namespace PerfTest.Tests.Causes;

public sealed class CauseTests
{
    [Theory]
    [InlineData("Shop.Parser+<>c", "<Parse>b__3_0", "Shop.Parser.Parse")]
    [InlineData("Shop.Parser+<LoadAsync>d__4", "MoveNext", "Shop.Parser.LoadAsync")]
    [InlineData("Shop.Parser+<>c+<<Parse>b__0_0>d", "MoveNext", "Shop.Parser.Parse")]
    [InlineData("Shop.Box`1+Lid", ".ctor", "Shop.Box.Lid.ctor")]
    public void Generated_code_goes_by_the_method_it_was_written_in(string type, string method, string expected) =>
        Assert.Equal(expected, ChangedMethods.SourceName(type, method));

    [Fact]
    public void Types_are_ranked_by_growth_and_not_by_size()
    {
        var before = new Observation { Bytes = { ["System.Byte[]"] = 9000, ["System.String"] = 100 } };
        var now = new Observation { Bytes = { ["System.Byte[]"] = 9020, ["System.String"] = 300, ["System.Collections.Generic.List`1[Shop.Order]"] = 500 } };

        Assert.Equal(["List`1[Shop.Order] takes about 500 B more a call", "String takes about 200 B more a call"], AllocatedTypes.Lines(before, now));
    }

    [Fact]
    public void A_package_is_named_only_if_changed_code_of_it_ran()
    {
        var folder = Directory.CreateTempSubdirectory("perftest-").FullName;
        var ran = typeof(Assert).GetMethod(nameof(Assert.Null), [typeof(object)])!;
        var seen = new Observation { Methods = { [Observation.Key("Xunit.Assert", ran.Name, ran.MetadataToken)] = true } };

        // Another assembly under the same name stands in for the package's old version.
        var (before, now) = (Make("1.0.0", typeof(FactAttribute), "false"), Make("2.0.0", typeof(Assert), "true"));

        Assert.Equal(["package Json went from 1.0.0 to 2.0.0", "runtime setting System.GC.Server changed"], BuildDifferences.Lines(before, now, seen, warmedUp: true));
        Assert.Equal(["runtime setting System.GC.Server changed"], BuildDifferences.Lines(before, now, new Observation(), warmedUp: true));
        Directory.Delete(folder, recursive: true);

        Build Make(string version, Type from, string server)
        {
            var build = new Build(Directory.CreateDirectory(Path.Combine(folder, version)).FullName, "Tests");
            File.Copy(from.Assembly.Location, Path.Combine(build.Directory, "Json.dll"));
            File.WriteAllText(build.RuntimeConfigPath, $$"""{ "runtimeOptions": { "configProperties": { "System.GC.Server": {{server}} } } }""");
            File.WriteAllText(build.DepsPath, $$"""
                { "targets": { "net": { "Json/{{version}}": { "runtime": { "lib/Json.dll": { } } } } }, "libraries": { "Json/{{version}}": { "type": "package" } } }
                """);
            return build;
        }
    }
}
