using System.Diagnostics;
using System.Runtime.InteropServices;
using Microsoft.Testing.Platform.Builder;
using Microsoft.Testing.Platform.Services;

namespace PerfTest.TestingPlatform;

/// <summary>Called by the entry point that Microsoft.Testing.Platform generates.</summary>
public static class BuilderHook
{
    /// <summary>Adds PerfTest's summary to a test application.</summary>
    /// <param name="builder">The application.</param>
    /// <param name="arguments">Its command line.</param>
    public static void AddExtensions(ITestApplicationBuilder builder, string[] arguments)
    {
        // All that the projects of one `dotnet test` have in common is the process that started them.
        if (arguments.Contains("--dotnet-test-pipe") && string.IsNullOrEmpty(Environment.GetEnvironmentVariable("PERFTEST_RUN")))
        {
            Environment.SetEnvironmentVariable("PERFTEST_RUN", DescribeParent());
        }

        builder.TestHost.AddTestSessionLifetimeHandle(services => new SummaryExtension(services.GetOutputDevice(), services.GetMessageBus()));
    }

    private static string? DescribeParent()
    {
        try
        {
            using var parent = Process.GetProcessById(OperatingSystem.IsWindows() ? ParentOnWindows() : getppid());

            // Ids are reused. On Linux each process works a start time out a little differently, so the kernel's own count is used.
            return $"{parent.Id} {(OperatingSystem.IsLinux() ? LinuxStart(parent.Id) : $"{parent.StartTime.Ticks}")}";
        }
        catch (Exception)
        {
            // This project then gets a report of its own.
            return null;
        }
    }

    /// <summary>The boot, and the 22nd field of proc_pid_stat(5), counted from after the name, which may hold spaces.</summary>
    private static string LinuxStart(int id) => File.ReadAllText("/proc/sys/kernel/random/boot_id").Trim() + File.ReadAllText($"/proc/{id}/stat").Split(')')[^1].Split(' ')[20];

    /// <summary>PROCESS_BASIC_INFORMATION is six pointers wide, and ends with the parent's id.</summary>
    private static int ParentOnWindows()
    {
        var information = new nint[6];
        return NtQueryInformationProcess(-1, 0, information, information.Length * nint.Size, out _) == 0 ? (int)information[^1] : -1;
    }

    [DllImport("libc")]
    private static extern int getppid();

    [DllImport("ntdll")]
    private static extern int NtQueryInformationProcess(nint process, int informationClass, [Out] nint[] information, int length, out int written);
}
