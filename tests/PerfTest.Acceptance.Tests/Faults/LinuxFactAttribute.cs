namespace PerfTest.Acceptance.Faults;

internal sealed class LinuxFactAttribute : FactAttribute
{
    public LinuxFactAttribute() => Skip = OperatingSystem.IsLinux() ? null : "Looks at processes through /proc.";
}
