namespace PerfTest.Acceptance.Conformance;

// Each framework runs every scenario on one platform. On the other, at another version, it only records, except in a thorough run.
public sealed class OnXunit(Story story) : AllScenarios(story, Framework.Xunit);

public sealed class OnXunitOldestAndThePortablePlatform(Story story) : RecordingScenarios(story, Framework.XunitOldestAndPortable);

public sealed class OnXunitV3(Story story) : RecordingScenarios(story, Framework.XunitV3);

public sealed class OnXunitV3TestingPlatform(Story story) : AllScenarios(story, Framework.XunitV3OnTestingPlatform);

public sealed class OnNUnit(Story story) : AllScenarios(story, Framework.NUnit);

public sealed class OnNUnitTestingPlatform(Story story) : RecordingScenarios(story, Framework.NUnitOnTestingPlatform);

public sealed class OnNUnitOldest(Story story) : RecordingScenarios(story, Framework.NUnitOldest);

public sealed class OnMSTest(Story story) : AllScenarios(story, Framework.MSTest);

public sealed class OnMSTestTestingPlatform(Story story) : RecordingScenarios(story, Framework.MSTestOldestOnTestingPlatform);

[Trait("Run", "Thorough")]
public sealed class AllOnXunitOldestAndThePortablePlatform(Story story) : AllScenarios(story, Framework.XunitOldestAndPortable);

[Trait("Run", "Thorough")]
public sealed class AllOnXunitV3(Story story) : AllScenarios(story, Framework.XunitV3);

[Trait("Run", "Thorough")]
public sealed class AllOnNUnitTestingPlatform(Story story) : AllScenarios(story, Framework.NUnitOnTestingPlatform);

[Trait("Run", "Thorough")]
public sealed class AllOnMSTestTestingPlatform(Story story) : AllScenarios(story, Framework.MSTestOldestOnTestingPlatform);
