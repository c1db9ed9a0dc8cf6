using System.Globalization;

namespace PerfTest.Causes;

internal enum Phase
{
    SetUp,
    WarmUp,
    Slices,
    TearDown,
}

/// <summary>What a watched worker did. It reaches the host as lines in a file.</summary>
internal sealed class Observation
{
    /// <summary>Names that file. Only a launch that is not judged has it.</summary>
    public const string FileVariable = "PERFTEST_OBSERVE";

    /// <summary>Each method that ran, by <see cref="Key"/>, and whether it is known to have run in the measured body.</summary>
    public Dictionary<string, bool> Methods { get; } = [];

    /// <summary>The bytes of each type that the slices allocated, as sampled.</summary>
    public Dictionary<string, double> Bytes { get; } = [];

    /// <summary>Called through this class, so that a worker that is not watched loads no tracing assembly.</summary>
    public static Action<Phase> Start(string file) => RuntimeListener.Start(file);

    /// <summary>The token tells overloads apart, and the names tell assemblies apart.</summary>
    public static string Key(string type, string method, int token) => $"{type.Split('[')[0]}::{method} {token:x}";

    /// <summary>Reads the file, with bytes as of one call.</summary>
    public static Observation Read(string file, long calls)
    {
        var observation = new Observation();
        foreach (var parts in File.ReadLines(file).Select(line => line.Split('\t', 3)))
        {
            if (parts is ["method", var inBody, var key])
            {
                observation.Methods[key] = bool.Parse(inBody);
            }
            else if (parts is ["type", var bytes, var type] && calls > 0)
            {
                observation.Bytes[type] = double.Parse(bytes, CultureInfo.InvariantCulture) / calls;
            }
        }

        return observation;
    }

    public void Write(string file) => File.WriteAllLines(
        file,
        [.. Methods.Select(method => $"method\t{method.Value}\t{method.Key}"), .. Bytes.Select(type => string.Create(CultureInfo.InvariantCulture, $"type\t{type.Value}\t{type.Key}"))]);
}
