using System.Text;
using System.Text.RegularExpressions;
using PerfTest.Builds;

namespace PerfTest;

internal static partial class FileNames
{
    /// <summary>Leaves room under Windows' 260 characters, and under 255 bytes of UTF-8 elsewhere.</summary>
    private const int LongestBytes = 120;

    /// <summary>A name that every file system accepts. Where the text had to change, a hash keeps it apart from others.</summary>
    public static string Safe(string text)
    {
        var safe = string.Concat(text.Select(c => char.IsLetterOrDigit(c) || c is '.' or '_' or '-' or '+' ? c : '_')).Trim('.');
        while (Encoding.UTF8.GetByteCount(safe) > LongestBytes)
        {
            // The end of a name, the method, says the most.
            safe = safe[Math.Max(1, safe.Length - LongestBytes)..];
        }

        safe = Device().IsMatch(safe) ? "_" + safe : safe;
        return safe == text && safe.Length > 0 ? safe : $"{safe}-{ShortHash.Of(text)}";
    }

    /// <summary>Windows reserves these names, whatever follows a dot.</summary>
    [GeneratedRegex(@"^(CON|PRN|AUX|NUL|COM\d|LPT\d)(\.|$)", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant)]
    private static partial Regex Device();
}
