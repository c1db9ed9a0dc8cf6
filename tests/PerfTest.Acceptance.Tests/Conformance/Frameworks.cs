namespace PerfTest.Acceptance.Conformance;

// Each framework runs at its newest on VSTest, and at an older version on the other platform. Every pairing would take too long.
public sealed class OnXunit(Story story) : AllScenarios(story, Framework.Xunit);

public sealed class OnXunitOldestAndThePortablePlatform(Story story) : AllScenarios(story, Framework.XunitOldest with { Variables = ["PERFTEST_PLATFORM=portable"] });

public sealed class OnXunitV3(Story story) : AllScenarios(story, Framework.XunitV3);

public sealed class OnXunitV3TestingPlatform(Story story) : AllScenarios(story, Framework.XunitV3OnTestingPlatform);

public sealed class OnNUnit(Story story) : AllScenarios(story, Framework.NUnit);

public sealed class OnNUnitTestingPlatform(Story story) : AllScenarios(story, Framework.NUnitOnTestingPlatform);

public sealed class OnNUnitOldest(Story story) : RecordingScenarios(story, Framework.NUnitOldest);

public sealed class OnMSTest(Story story) : AllScenarios(story, Framework.MSTest);

public sealed class OnMSTestTestingPlatform(Story story) : AllScenarios(story, Framework.MSTestOldestOnTestingPlatform);
