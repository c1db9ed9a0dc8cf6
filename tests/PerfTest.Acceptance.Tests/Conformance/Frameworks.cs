namespace PerfTest.Acceptance.Conformance;

public sealed class OnXunit(Story story) : AllScenarios(story, Framework.Xunit);

public sealed class OnThePortablePlatform(Story story) : AllScenarios(story, Framework.Xunit with { Variables = ["PERFTEST_PLATFORM=portable"] });

public sealed class OnXunitOldest(Story story) : RecordingScenarios(story, Framework.XunitOldest);

public sealed class OnXunitV3(Story story) : AllScenarios(story, Framework.XunitV3);

public sealed class OnXunitV3TestingPlatform(Story story) : AllScenarios(story, Framework.XunitV3OnTestingPlatform);

public sealed class OnXunitV3Oldest(Story story) : RecordingScenarios(story, Framework.XunitV3Oldest);

public sealed class OnNUnit(Story story) : AllScenarios(story, Framework.NUnit);

public sealed class OnNUnitTestingPlatform(Story story) : AllScenarios(story, Framework.NUnitOnTestingPlatform);

public sealed class OnNUnitOldest(Story story) : RecordingScenarios(story, Framework.NUnitOldest);

public sealed class OnMSTest(Story story) : AllScenarios(story, Framework.MSTest);

public sealed class OnMSTestTestingPlatform(Story story) : AllScenarios(story, Framework.MSTestOnTestingPlatform);

public sealed class OnMSTestOldest(Story story) : RecordingScenarios(story, Framework.MSTestOldest);
