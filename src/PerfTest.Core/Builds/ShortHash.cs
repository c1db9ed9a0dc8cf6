using System.Security.Cryptography;
using System.Text;

namespace PerfTest.Builds;

/// <summary>Sixty-four bits of SHA-256 in lower-case hexadecimal: short enough for paths and diffs.</summary>
internal static class ShortHash
{
    public static string Of(params IEnumerable<string> parts) => Format(SHA256.HashData(Encoding.UTF8.GetBytes(string.Join('\0', parts))));

    public static string OfFile(string path)
    {
        using var stream = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
        return Format(SHA256.HashData(stream));
    }

    public static bool IsHex(string? text, int shortest) => text is { Length: <= 64 } && text.Length >= shortest && text.All(char.IsAsciiHexDigitLower);

    private static string Format(byte[] hash) => Convert.ToHexStringLower(hash, 0, 8);
}
