namespace PerfTest.Acceptance.Harness;

/// <summary>A test framework at one version, on one test platform.</summary>
/// <param name="Package">The PerfTest package for it.</param>
/// <param name="Namespace">The namespace that its tests import.</param>
/// <param name="References">The other packages of the test project, each as <c>Name/version</c>.</param>
internal sealed record Framework(string Package, string Namespace, string[] References)
{
    private const string TestSdk = "Microsoft.NET.Test.Sdk/18.13.0";
    private const string Trx = "Microsoft.Testing.Extensions.TrxReport/2.5.3";
    private const string XunitRunner = "xunit.runner.visualstudio/4.0.2";
    private const string NUnitRunner = "NUnit3TestAdapter/6.4.0";

    public static Framework Xunit { get; } = new("PerfTest.Xunit", "Xunit", [TestSdk, "xunit/2.9.3", XunitRunner]);

    public static Framework XunitOldest { get; } = Xunit with { References = [TestSdk, "xunit/2.4.2", "xunit.runner.visualstudio/2.4.5"] };

    public static Framework XunitOldestAndPortable { get; } = XunitOldest with { Variables = ["PERFTEST_PLATFORM=portable"] };

    public static Framework XunitV3 { get; } = new("PerfTest.Xunit.V3", "Xunit", [TestSdk, "xunit.v3.mtp-off/4.0.3", XunitRunner])
    {
        Properties = "<OutputType>Exe</OutputType><DefineConstants>XUNIT3</DefineConstants>",
    };

    public static Framework XunitV3OnTestingPlatform { get; } = XunitV3.OnTestingPlatform("UseMicrosoftTestingPlatformRunner", "xunit.v3/4.0.0", Trx);

    public static Framework NUnit { get; } = new("PerfTest.NUnit", "NUnit.Framework", [TestSdk, "NUnit/5.0.0", NUnitRunner]);

    public static Framework NUnitOldest { get; } = NUnit with { References = [TestSdk, "NUnit/3.14.0", "NUnit3TestAdapter/4.5.0"], Properties = "<DefineConstants>NUNIT3</DefineConstants>" };

    public static Framework NUnitOnTestingPlatform { get; } = NUnit.OnTestingPlatform("EnableNUnitRunner", "NUnit/4.6.1", NUnitRunner, Trx);

    public static Framework MSTest { get; } = new("PerfTest.MSTest", "Microsoft.VisualStudio.TestTools.UnitTesting", ["MSTest/4.5.3"]);

    public static Framework MSTestOnTestingPlatform { get; } = MSTest.OnTestingPlatform("EnableMSTestRunner", "MSTest/4.5.3");

    public static Framework MSTestOldestOnTestingPlatform { get; } = MSTestOnTestingPlatform with { References = ["MSTest/4.0.1"] };

    /// <summary>Xunit, NUnit or MSTest.</summary>
    public string Family => Package.Split('.')[1];

    /// <summary>MSBuild properties that the test project needs.</summary>
    public string Properties { get; init; } = "";

    /// <summary>Set for every run of the tests, each as <c>NAME=value</c>.</summary>
    public string[] Variables { get; init; } = [];

    /// <summary>Microsoft.Testing.Platform runs the tests, in place of VSTest.</summary>
    public bool UsesTestingPlatform { get; init; }

    private Framework OnTestingPlatform(string property, params string[] references) => this with
    {
        References = references,
        Properties = $"{Properties}<OutputType>Exe</OutputType><{property}>true</{property}>",
        UsesTestingPlatform = true,
    };
}
