using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Text.RegularExpressions;
using PerfTest.Builds;

namespace PerfTest.Running;

/// <summary>
/// Names the rows of one test. A name keys the baseline and finds the row again in a worker, so it is built only from what
/// is the same in every process, culture and build. Rows that it cannot tell apart are numbered in their order.
/// </summary>
internal sealed partial class RowNames
{
    private const int LongestText = 60;
    private const int MostItems = 8;
    private const int MostDepth = 2;

    private readonly Dictionary<string, int> occurrences = [];

    /// <summary>The name before numbering.</summary>
    public static string Of(IEnumerable<object?>? arguments) =>
        string.Join(", ", (arguments ?? []).Where(argument => argument is not CancellationToken).Select(argument => Describe(argument, depth: 0)));

    public static string Numbered(string name, int occurrence) => occurrence <= 1 ? name : $"{name} #{occurrence}";

    /// <summary>Counts one more row of this name, from 1.</summary>
    public int Count(string name) => occurrences[name] = occurrences.GetValueOrDefault(name) + 1;

    /// <summary>The name of the next row. Every row of the test must pass through here, in order.</summary>
    public string Next(IEnumerable<object?>? arguments)
    {
        var name = Of(arguments);
        return Numbered(name, Count(name));
    }

    private static string Describe(object? value, int depth) => value switch
    {
        null => "null",
        string path when IsPathOnThisMachine(path) => Quote(".../" + Path.GetFileName(Path.TrimEndingDirectorySeparator(path))),
        string text => Quote(WithoutMachineFolders(text)),
        char letter => Quote(letter.ToString()),
        bool flag => flag ? "true" : "false",
        Type type => type.Name,

        // These are often made afresh in each process.
        Guid or DateTime or DateTimeOffset => value.GetType().Name,
        IFormattable number when value.GetType().IsValueType => number.ToString(null, CultureInfo.InvariantCulture),
        ICollection items when depth < MostDepth && items.Count <= MostItems && items is IList => $"[{string.Join(", ", items.Cast<object?>().Select(item => Describe(item, depth + 1)))}]",
        ICollection items => $"[{items.Count} items]",
        _ when depth >= MostDepth || value is IEnumerable or Delegate || value.GetType().Namespace?.StartsWith("System.", StringComparison.Ordinal) == true => NameOf(value.GetType()),
        _ => DescribeFields(value, depth),
    };

    /// <summary>Each build and each clone has its files in another folder. A short one, such as "/home", is more likely a route.</summary>
    private static bool IsPathOnThisMachine(string text) =>
        Path.IsPathFullyQualified(text) && !text.StartsWith(@"\\", StringComparison.Ordinal) && text.Count(c => c is '/' or '\\') > 2 && Path.Exists(text);

    /// <summary>For a path that is not there yet, or inside other text. A home such as "/root" names nobody, and is also an XPath.</summary>
    private static string WithoutMachineFolders(string text) => !text.AsSpan().ContainsAny('/', '\\') ? text : UsualHomeOrTemp().Replace(
        ((string[])[AppContext.BaseDirectory, Path.GetTempPath(), Environment.GetFolderPath(Environment.SpecialFolder.UserProfile) + Path.DirectorySeparatorChar])
            .Where(folder => folder.Count(c => c is '/' or '\\') > 2)
            .Aggregate(text, (shown, folder) => shown.Replace(folder, ".../", StringComparison.Ordinal)),
        ".../");

    /// <summary>Anyone's, on any system: a literal that happens to name this machine's must read as it does on all others.</summary>
    [GeneratedRegex(@"(?<![\w.])(/tmp/|/(home|Users)/[^/]+/|(/private)?/var/folders/[^/]+/[^/]+/T/|[A-Z]:\\Users\\[^\\]+\\(AppData\\Local\\Temp\\)?)")]
    private static partial Regex UsualHomeOrTemp();

    /// <summary>Reads fields, so that no code of the user's runs, and only those that hold a public member.</summary>
    private static string DescribeFields(object value, int depth)
    {
        var type = value.GetType();
        var members = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Where(field => field.IsPublic || (field.Name.EndsWith("k__BackingField", StringComparison.Ordinal) && type.GetProperties().Any(property => field.Name.StartsWith($"<{property.Name}>", StringComparison.Ordinal))))
            .OrderBy(field => field.MetadataToken).Take(MostItems).Select(field => Describe(field.GetValue(value), depth + 1)).ToList();
        return members.Count == 0 ? NameOf(type) : $"{NameOf(type)} {{ {string.Join(", ", members)} }}";
    }

    // Made-up types are numbered by the compiler, and a sequence's type is the runtime's choice.
    private static string NameOf(Type type) =>
        typeof(IEnumerable).IsAssignableFrom(type) ? "sequence" : type.Name.StartsWith('<') ? "object" : type.Name.Split('`')[0];

    private static string Quote(string text)
    {
        // Line endings depend on how git checked the sources out.
        text = text.Replace("\r\n", "\n", StringComparison.Ordinal);
        var shown = string.Concat(text.Take(LongestText).Select(c => char.IsControl(c) || char.IsSurrogate(c) || c is '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString()));
        return text.Length <= LongestText ? $"\"{shown}\"" : $"\"{shown}\"...{ShortHash.Of(text)}";
    }
}
