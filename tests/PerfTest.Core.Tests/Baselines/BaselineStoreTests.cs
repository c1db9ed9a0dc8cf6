using System.Text;
using System.Text.Json.Nodes;
using CsCheck;
using PerfTest.Baselines;
using PerfTest.Tests.Fakes;

namespace PerfTest.Tests.Baselines;

public sealed class BaselineStoreTests : IDisposable
{
    private static readonly string Format1 = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Baselines", "format-1.json"));

    private readonly DirectoryInfo folder = Directory.CreateTempSubdirectory("perftest-");

    private BaselineStore Store => StoreFor("");

    public void Dispose() => folder.Delete(recursive: true);

    [Fact]
    public void Format_1_opens_whole_and_is_written_back_byte_for_byte()
    {
        Save(Format1);
        var row = Store.Read()!;
        Store.Write(row);

        Assert.Equal((31750, 32808, 3, "e84caa74b9e1e95f"), (row.Stages[0].Time!.MedianNs, row.Stages[0].AllocatedBytes, row.Stages[0].Counters!["queries"], row.Reference.Build));
        Assert.Equal(Encoding.UTF8.GetBytes(Format1), File.ReadAllBytes(Store.Path));
    }

    [Fact]
    public void A_file_as_editors_and_shells_save_it_reads_the_same()
    {
        (string Text, Encoding Encoding)[] forms =
        [
            (Format1.ReplaceLineEndings("\r\n"), Encoding.UTF8), (Format1, Encoding.Unicode), (Reversed(JsonNode.Parse(Format1))!.ToJsonString(), Encoding.ASCII),
            (Format1.Replace("  ", "\t").Replace("32808", "32808.0"), Encoding.UTF8), ("// accepted\n" + Format1.Replace("\"queries\": 3", "\"queries\": 3,"), Encoding.UTF8),
        ];
        foreach (var (text, encoding) in forms)
        {
            Save(text, encoding);
            Store.Write(Store.Read()!);
            Assert.Equal(Format1, File.ReadAllText(Store.Path));
        }

        static JsonNode? Reversed(JsonNode? node) => node switch
        {
            JsonObject members => new JsonObject(members.Reverse().Select(member => KeyValuePair.Create(member.Key, Reversed(member.Value)))),
            JsonArray items => new JsonArray([.. items.Select(Reversed)]),
            _ => node?.DeepClone(),
        };
    }

    [Theory]
    [InlineData("\"rows\": [", "\n<<<<<<< HEAD\n\"rows\": [", "conflict markers")]
    [InlineData("\"format\": 1", "\"format\": 2", "has format 2")]
    [InlineData("\"format\": 1,", "", "is not a baseline")]
    [InlineData("\"allocatedBytes\": 32808,", "", "allocatedBytes")]
    [InlineData("31750", "0", "impossible number")]
    [InlineData("31750", "31750, \"paceNs\": 0", "impossible number")]
    [InlineData("31750", "31750, \"wideLoopNs\": 0", "impossible number")]
    [InlineData("31750", "1e999", "")]
    [InlineData("\"Linux\"", "null", "environment.os")]
    [InlineData("e84caa74b9e1e95f", "../../../outside", "hexadecimal")]
    [InlineData("3f2a91c03f2a91c03f2a91c03f2a91c03f2a91c0", "--output=file", "hexadecimal")]
    [InlineData("e84caa74b9e1e95f", "", "hexadecimal")]
    [InlineData("3f2a91c03f2a91c03f2a91c03f2a91c03f2a91c0", "3f2a91c0", "whole hash")]
    public void Damage_is_an_error_with_its_cause_and_never_a_missing_baseline(string old, string replacement, string cause)
    {
        Save(Format1.Replace(old, replacement));

        Assert.Contains(cause, Assert.Throws<BaselineFormatException>(Store.Read).Message);
    }

    [Fact]
    public void Files_past_the_limits_are_refused()
    {
        Save(new string('[', 100_000));
        Assert.Contains("depth", Assert.Throws<BaselineFormatException>(Store.Read).Message);

        Save(Format1 + new string(' ', BaselineFormat.MostBytes));
        Assert.Contains("larger than 16 MB", Assert.Throws<BaselineFormatException>(Store.Read).Message);
    }

    [Fact]
    public void Any_cut_is_refused_and_any_edit_is_read_or_refused() => Seeded.Sample(Gen.Select(Gen.Int[0, Format1.Length - 10], Gen.Int[0, 8], Gen.String[Gen.Char["{}[]\",:0-9.enul\\u "], 0, 5]), edit =>
    {
        Assert.Throws<BaselineFormatException>(() => BaselineFormat.Parse(Format1[..edit.Item1]));
        var edited = Format1.Remove(edit.Item1, edit.Item2).Insert(edit.Item1, edit.Item3);
        var error = Record.Exception(() => BaselineFormat.Parse(edited));
        Assert.InRange(BaselineFormat.IntactRows(edited).Count(), 0, 1);
        Assert.True(error is null or BaselineFormatException, error?.ToString());
    });

    [Fact]
    public void Any_row_comes_back() => Seeded.Sample(Gen.Select(Gen.String[Gen.Char['\0', '\uD7FF'], 0, 30], Gen.Double[0.01, 1e12]), input =>
    {
        var row = Scene.Recorded with { Row = input.Item1, Stages = [Scene.Stage(input.Item1, Scene.Takes(input.Item2, input.Item2, queries: 2))] };
        var read = BaselineFormat.Parse(BaselineFormat.Write(new BaselineFile { Format = 1, Test = "", Rows = [row] })).Rows[0];

        Assert.Equivalent(row, read, strict: true);
    }, count: 200);

    [Fact]
    public void Writing_a_row_keeps_the_others_in_order_and_leaves_no_draft()
    {
        foreach (var row in (string[])["b", "a", "b"])
        {
            StoreFor(row).Write(Scene.Recorded with { Row = row });
        }

        Assert.Equal(["a", "b"], BaselineFormat.Parse(File.ReadAllText(Store.Path)).Rows.Select(row => row.Row));
        Assert.Null(Store.Read());
        Assert.Single(folder.GetFiles("*", SearchOption.AllDirectories));
    }

    [Theory]
    [InlineData("conflict", "a c d")]
    [InlineData("cut", "a d")]
    [InlineData("twice", "c d")]
    [InlineData("unsafe", "d")]
    public void Writing_a_row_into_a_damaged_file_keeps_the_intact_ones(string damage, string kept)
    {
        var text = BaselineFormat.Write(new BaselineFile { Format = 1, Test = "", Rows = [.. "abc".Select(row => Scene.Recorded with { Row = $"{row}", Body = $"of {row}" })] });
        var inB = text.IndexOf("\"body\": \"of b", StringComparison.Ordinal);
        Save(damage switch
        {
            "conflict" => text.Insert(inB, "\n<<<<<<< HEAD\n"),
            "cut" => text[..inB],
            "twice" => text.Replace("\"b\"", "\"a\""),
            _ => text.Replace(Scene.Recorded.Reference.Build, "../../../outside"),
        });

        StoreFor("d").Write(Scene.Recorded with { Row = "d" });

        Assert.Equal(kept.Split(' '), BaselineFormat.Read(Store.Path).Rows.Select(row => row.Row));
    }

    [Fact]
    public void A_newer_file_is_never_overwritten()
    {
        Save("{ \"format\": 2 }");

        Assert.Throws<BaselineFormatException>(() => Store.Write(Scene.Recorded));
        Assert.Equal("{ \"format\": 2 }", File.ReadAllText(Store.Path));
    }

    [Fact]
    public void A_write_that_fails_names_the_file()
    {
        File.WriteAllText(Path.Combine(folder.FullName, Scene.Id.Assembly), "a file where the folder should be");

        Assert.Contains(Store.Path, Assert.Throws<PerfTestException>(() => Store.Write(Scene.Recorded)).Message);
    }

    [LinuxFact]
    public void A_link_in_place_of_a_folder_is_not_written_through()
    {
        var outside = folder.CreateSubdirectory("outside");
        Directory.CreateSymbolicLink(Path.Combine(folder.FullName, Scene.Id.Assembly), outside.FullName);

        Assert.Contains("is a link", Assert.Throws<PerfTestException>(() => Store.Write(Scene.Recorded)).Message);
        Assert.Empty(outside.GetFileSystemInfos());
    }

    [Fact]
    public async Task A_reader_does_not_make_a_write_fail()
    {
        Save(Format1);
        Task write;
        using (File.OpenRead(Store.Path))
        {
            write = Task.Run(() => Store.Write(Scene.Recorded));
            await write.WaitAsync(TimeSpan.FromMilliseconds(200)).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing | ConfigureAwaitOptions.ContinueOnCapturedContext);
        }

        await write;
        Assert.Equal(Scene.Recorded.Reference, Store.Read()!.Reference);
    }

    [Theory]
    [InlineData("Aux.Tests", "_Aux.Tests-")]
    [InlineData("com1", "_com1-")]
    [InlineData("Console.Tests", "Console.Tests")]
    public void No_file_has_the_name_of_a_Windows_device(string name, string start) => Assert.StartsWith(start, FileNames.Safe(name));

    [Fact]
    public void Any_name_gets_its_own_short_file_inside_the_folder()
    {
        Dictionary<string, string> owners = [];
        Seeded.Sample(Gen.OneOf(Gen.String[0, 300], Gen.String[Gen.Char["./\\a<:"], 0, 4]), name =>
        {
            var file = FileNames.Safe(name);

            Assert.Equal(folder.FullName, Path.GetDirectoryName(Path.GetFullPath(file, folder.FullName)));
            Assert.InRange(Encoding.UTF8.GetByteCount(file), 1, 140);
            Assert.Equal(-1, file.IndexOfAny([.. "<>:\"/\\|?*"]));
            Assert.True(owners.TryAdd(file, name) || Encoding.UTF8.GetBytes(owners[file]).SequenceEqual(Encoding.UTF8.GetBytes(name)));
        });
    }

    private BaselineStore StoreFor(string row) => new(folder.FullName, Scene.Id with { Row = row });

    private void Save(string text, Encoding? encoding = null)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(Store.Path)!);
        File.WriteAllText(Store.Path, text, encoding ?? new UTF8Encoding());
    }
}
