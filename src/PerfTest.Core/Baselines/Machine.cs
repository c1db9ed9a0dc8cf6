using System.Globalization;
using System.Runtime;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;
using System.Text;

namespace PerfTest.Baselines;

/// <summary>What a stored time depends on. It holds no names, paths or variables.</summary>
internal sealed record Machine
{
    private const string UnknownCpu = "unknown";

    /// <summary>Raised whenever a change to PerfTest moves the times that it reports.</summary>
    private const int CurrentMethod = 5;

    public static Machine Current { get; } = new()
    {
        Os = OperatingSystem.IsWindows() ? "Windows" : OperatingSystem.IsMacOS() ? "macOS" : OperatingSystem.IsLinux() ? "Linux" : "other",
        Architecture = RuntimeInformation.ProcessArchitecture.ToString(),
        Cpu = DescribeCpu(),
        Cores = Environment.ProcessorCount,
        Runtime = Environment.Version.ToString(3),
        Gc = GCSettings.IsServerGC ? "server" : "workstation",
        Method = CurrentMethod,
    };

    public required string Os { get; init; }

    public required string Architecture { get; init; }

    public required string Cpu { get; init; }

    public required int Cores { get; init; }

    public required string Runtime { get; init; }

    public required string Gc { get; init; }

    public required int Method { get; init; }

    /// <summary>Why times stored there say nothing here; empty if they do. A runtime patch is no obstacle.</summary>
    public List<string> ObstaclesFrom(Machine recorded)
    {
        (string Name, object Then, object Now)[] keys =
        [
            ("system", recorded.Os, Os), ("architecture", recorded.Architecture, Architecture), ("CPU", recorded.Cpu, Cpu == UnknownCpu ? "unidentified" : Cpu),
            ("cores", recorded.Cores, Cores), ("runtime", Release(recorded.Runtime), Release(Runtime)), ("GC", recorded.Gc, Gc),
            ("measuring method", recorded.Method, Method),
        ];
        return [.. keys.Where(key => !key.Then.Equals(key.Now)).Select(key => $"{key.Name} {key.Then}, here {key.Now}")];

        static string Release(string version) => string.Join('.', version.Split('.').Take(2));
    }

    private static string DescribeCpu()
    {
        if (X86Base.IsSupported)
        {
            // A virtual machine may give only "AMD EPYC", so the signature tells the generations apart.
            int[] brand = [.. Enumerable.Range(2, 3).Select(leaf => X86Base.CpuId(int.MinValue + leaf, 0)).SelectMany(part => new[] { part.Eax, part.Ebx, part.Ecx, part.Edx })];
            return string.Create(CultureInfo.InvariantCulture, $"{Encoding.ASCII.GetString(MemoryMarshal.AsBytes(brand.AsSpan())).Trim('\0', ' ')} ({X86Base.CpuId(1, 0).Eax:x})");
        }

        const string ArmIdentity = "/sys/devices/system/cpu/cpu0/regs/identification/midr_el1";
        return File.Exists(ArmIdentity) ? "Arm " + File.ReadAllText(ArmIdentity).Trim() : Environment.GetEnvironmentVariable("PROCESSOR_IDENTIFIER") ?? UnknownCpu;
    }
}
