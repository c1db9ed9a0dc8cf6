namespace PerfTest.Acceptance.Conformance;

// Each framework runs on one platform, and in a thorough run on the other too, at another version.
public sealed class OnXunit(Story story) : AllScenarios(story, Framework.Xunit);

public sealed class OnXunitV3TestingPlatform(Story story) : AllScenarios(story, Framework.XunitV3OnTestingPlatform);

public sealed class OnNUnit(Story story) : AllScenarios(story, Framework.NUnit);

public sealed class OnMSTest(Story story) : AllScenarios(story, Framework.MSTest);

[Trait("Run", "Thorough")]
public sealed class OnXunitOldestAndThePortablePlatform(Story story) : AllScenarios(story, Framework.XunitOldestAndPortable);

[Trait("Run", "Thorough")]
public sealed class OnXunitV3(Story story) : AllScenarios(story, Framework.XunitV3);

[Trait("Run", "Thorough")]
public sealed class OnNUnitTestingPlatform(Story story) : AllScenarios(story, Framework.NUnitOnTestingPlatform);

[Trait("Run", "Thorough")]
public sealed class OnNUnitOldest(Story story) : RecordingScenarios(story, Framework.NUnitOldest);

[Trait("Run", "Thorough")]
public sealed class OnMSTestTestingPlatform(Story story) : AllScenarios(story, Framework.MSTestOldestOnTestingPlatform);
