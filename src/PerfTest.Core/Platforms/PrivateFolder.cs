using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Security.AccessControl;
using System.Security.Principal;

namespace PerfTest.Platforms;

/// <summary>Folders for code that will be run, which no other user may have filled or be able to fill.</summary>
internal static unsafe class PrivateFolder
{
    private const UnixFileMode OwnerOnly = UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute;

    /// <summary>Makes the folder if need be, and shuts others out, also where a CI service restored it open to all.</summary>
    public static void Claim(string path)
    {
        var folder = Directory.CreateDirectory(Own(path));
        if (OperatingSystem.IsWindows())
        {
            ShutOthersOut(folder);
        }
        else if ((folder.UnixFileMode & ~UnixFileMode.SetGroup) != OwnerOnly)
        {
            folder.UnixFileMode = OwnerOnly;
        }
    }

    /// <summary>Makes the folder if need be, and returns it. Permissions alone would not do, since root may enter anywhere.</summary>
    /// <exception cref="UnauthorizedAccessException">Another user made it.</exception>
    public static string Own(string path)
    {
        var folder = Directory.CreateDirectory(path);
        return (OperatingSystem.IsWindows() ? IsOursOnWindows(folder) : IsOursOnUnix(folder))
            ? folder.FullName
            : throw new UnauthorizedAccessException($"{path} belongs to another user, who could have put any code there.");
    }

    // .NET has no managed way to a file's owner. Its own native library has one layout on every Unix, unlike stat(2).
    private static bool IsOursOnUnix(DirectoryInfo folder)
    {
        const int RoomForStatus = 128, OwnerIndex = 2;
        var status = stackalloc uint[RoomForStatus];
        return SystemNative_LStat(folder.FullName, status) == 0 && status[OwnerIndex] == SystemNative_GetEUid();
    }

    // What an elevated process makes belongs to the administrators. A volume without security names no owner, or everyone.
    [SupportedOSPlatform("windows")]
    private static bool IsOursOnWindows(DirectoryInfo folder) =>
        folder.GetAccessControl(AccessControlSections.Owner).GetOwner(typeof(SecurityIdentifier)) is not SecurityIdentifier owner
        || owner == CurrentUser() || owner.IsWellKnown(WellKnownSidType.BuiltinAdministratorsSid) || owner.IsWellKnown(WellKnownSidType.WorldSid);

    [SupportedOSPlatform("windows")]
    private static void ShutOthersOut(DirectoryInfo folder)
    {
        if (!folder.GetAccessControl(AccessControlSections.Access).AreAccessRulesProtected)
        {
            var security = new DirectorySecurity();
            security.SetAccessRuleProtection(isProtected: true, preserveInheritance: false);
            security.AddAccessRule(new FileSystemAccessRule(
                CurrentUser(), FileSystemRights.FullControl, InheritanceFlags.ContainerInherit | InheritanceFlags.ObjectInherit, PropagationFlags.None, AccessControlType.Allow));
            folder.SetAccessControl(security);
        }
    }

    [SupportedOSPlatform("windows")]
    private static SecurityIdentifier CurrentUser()
    {
        using var identity = WindowsIdentity.GetCurrent();
        return identity.User!;
    }

    [DllImport("libSystem.Native", BestFitMapping = false)] private static extern int SystemNative_LStat([MarshalAs(UnmanagedType.LPUTF8Str)] string path, uint* status);
    [DllImport("libSystem.Native")] private static extern uint SystemNative_GetEUid();
}
