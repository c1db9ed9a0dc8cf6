using System.Reflection;
using PerfTest.Running;

namespace PerfTest;

/// <summary>
/// One row of a test that MSTest is about to run. MSTest has no public way to the context, the timeout or the call of
/// the body, so every use of its internals is here.
/// </summary>
internal sealed class RunningTest(ITestMethod method, TestMethodAttribute attribute)
{
    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    private const string ClaimKey = "PerfTest.Running";

    public CancellationToken Cancellation => Context.CancellationToken;

    /// <summary>
    /// MSTest does not say which row of the data is running, so rows cannot be numbered. A display name that the user gave
    /// tells them apart instead.
    /// </summary>
    public string Row
    {
        get
        {
            var shown = Context.TestDisplayName;
            var named = method.Arguments is not null && shown?.StartsWith(DisplayName(method.MethodInfo, attribute) + " (", StringComparison.Ordinal) == false;
            return RowNames.Of(named ? [.. method.Arguments!, shown] : method.Arguments);
        }
    }

    public TimeSpan? Timeout =>
        Property(Property(method, "TimeoutInfo"), "Timeout") is int milliseconds and > 0 ? TimeSpan.FromMilliseconds(milliseconds) : null;

    private TestContext Context => (TestContext)Property(method, "TestContext");

    public static string DisplayName(MethodInfo method, TestMethodAttribute? attribute) => attribute?.DisplayName ?? method.Name;

    public static bool IsClaimed(TestContext context) => context.Properties.ContainsKey(ClaimKey);

    /// <summary>Marks the test as run by PerfTest. An async local would not do: MSTest switches execution contexts around a test.</summary>
    public void Claim() => Context.Properties[ClaimKey] = true;

    /// <summary>The run's parameters and the test's properties, without what MSTest sets by itself.</summary>
    public Dictionary<string, string> Parameters() => Context.Properties
        .Where(entry => entry.Value is string && typeof(TestContext).GetProperty(entry.Key) is null)
        .ToDictionary(entry => entry.Key, entry => (string)entry.Value!);

    /// <summary>Runs the test's real initialisation and clean-up around the stand-in, without a timeout.</summary>
    public async Task<TestResult> InvokeWith(MethodInfo standIn)
    {
        var (body, original) = (Field("MethodInfo"), method.MethodInfo);
        Field("TimeoutInfo").SetValue(method, null);
        body.SetValue(method, standIn);
        try
        {
            return await method.InvokeAsync(null);
        }
        finally
        {
            body.SetValue(method, original);
        }
    }

    private static object Property(object owner, string name) => owner.GetType().GetProperty(name, Any)?.GetValue(owner) ?? throw Unsupported(name);

    private static PerfTestException Unsupported(string member) =>
        new($"Nothing was measured: this version of MSTest has no {member} where PerfTest looks for it. Update PerfTest, or go back to an earlier MSTest 4.");

    private FieldInfo Field(string property) => method.GetType().GetField($"<{property}>k__BackingField", Any) ?? throw Unsupported(property);
}
