using System.Net;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using PerfTest.Builds;
using PerfTest.Reports;
using PerfTest.Verdicts;
using static PerfTest.Tests.Reports.MadeUp;

namespace PerfTest.Tests.Reports;

public sealed partial class ReportPageTests
{
    private const string Markup = "</template></td><script>document.title='ran'</script><img src=x>&\"'";

    /// <summary>Uses the page as a reader would, and leaves what it saw in place of the body.</summary>
    private const string Reader = """
        <script>
        const names = () => [...document.querySelectorAll("tbody:not([hidden]) > .test button")].map(button => button.textContent);
        const seen = [document.title, document.images.length, names().length, names()[0], document.querySelectorAll(".details .plots svg").length];
        document.querySelectorAll("th button")[5].click();
        seen.push(names()[0]);
        const box = document.getElementById("filter");
        box.value = "test99";
        box.dispatchEvent(new Event("input"));
        document.querySelector("tbody:not([hidden]) .test").click();
        seen.push(names().length, document.querySelector("tbody:not([hidden]) .details strong").textContent, getComputedStyle(document.body).backgroundColor);
        document.body.replaceChildren("SEEN " + seen.join("\n") + " END");
        </script>
        """;

    [ChromiumTheory]
    [InlineData(1, "rgb(255, 255, 255)")]
    [InlineData(0, "rgb(15, 19, 24)")]
    public void A_thousand_tests_can_be_sorted_filtered_and_opened(int colourScheme, string background)
    {
        var folder = Directory.CreateTempSubdirectory("perftest-").FullName;
        var page = Path.Combine(folder, "report.html");
        var hostile = Result("Row", 0.5, Verdict.Regressed, Markup) with { Causes = [Markup], Notes = [Markup] };
        File.WriteAllText(page, ReportPage.Of(new Summary(Many(1000).Append(hostile).Select(Saved))) + Reader);

        string[] arguments =
        [
            "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", $"--user-data-dir={folder}",
            $"--blink-settings=preferredColorScheme={colourScheme}", "--dump-dom", new Uri(page).AbsoluteUri,
        ];
        var browser = Tool.Run("chromium", folder, arguments, new Dictionary<string, string>(), default);
        Folders.TryDelete(folder);

        Assert.Equal(
            ["PerfTest: Shop.Tests (net11.0)", "0", "1001", $"Cases.Row({Markup})", "2", "Cases.Test0", "11", "Test99 is within its limits (-6.4%, limit 10%).", background],
            WebUtility.HtmlDecode(Seen().Match(browser.Output).Groups[1].Value).Split('\n'));
    }

    [Fact]
    public void The_attached_plot_is_well_formed_whatever_a_stage_is_called()
    {
        var result = Result("Test");

        var plot = XElement.Parse(Plots.File(Saved(result with { Stages = [result.Stages[0] with { Name = Markup + "\0\uD800" }] }))!);

        Assert.Contains(Markup, plot.Value);
    }

    [GeneratedRegex("<body>SEEN (.*) END", RegexOptions.Singleline)]
    private static partial Regex Seen();

    private sealed class ChromiumTheoryAttribute : TheoryAttribute
    {
        public ChromiumTheoryAttribute() =>
            Skip = Environment.GetEnvironmentVariable("PATH")!.Split(Path.PathSeparator).Any(folder => File.Exists(Path.Combine(folder, "chromium"))) ? null : "chromium is not on the PATH.";
    }
}
