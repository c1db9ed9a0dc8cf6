using System.Globalization;
using System.Net;
using System.Text;

namespace PerfTest.Reports;

/// <summary>A titled SVG frame. Points are given as fractions of it, from the bottom left.</summary>
internal sealed class Chart(string title)
{
    public const int Width = 440, Height = 190;

    /// <summary>Blue and orange stay apart for colour-blind readers, and show on light and dark.</summary>
    public const string AgainstColour = "#4c8fd6", CurrentColour = "#e8833a";

    private const int Left = 62, Right = Width - 12, Top = 28, Bottom = Height - 24;

    private readonly StringBuilder marks = new();

    /// <summary>Also drops what XML cannot hold.</summary>
    public static string Escape(string text) => WebUtility.HtmlEncode(string.Concat(text.Select(letter => char.IsControl(letter) || letter >= '\uFFFE' ? ' ' : letter)));

    public void Line(IEnumerable<(double X, double Y)> points, string colour, bool filled = false) =>
        marks.Append(CultureInfo.InvariantCulture, $"""<polyline points="{Points(points)}" fill="{(filled ? colour : "none")}" fill-opacity=".35" stroke="{colour}" stroke-linejoin="round"/>""");

    public void Dot(double x, double y, string colour) => marks.Append(CultureInfo.InvariantCulture, $"""<circle cx="{X(x)}" cy="{Y(y)}" r="3" fill="{colour}"/>""");

    public void LabelX(string low, string high) => marks.Append(Text(Left, Height - 8, "start", low)).Append(Text(Right, Height - 8, "end", high));

    public void LabelY(string low, string high) => marks.Append(Text(Left - 6, Bottom, "end", low)).Append(Text(Left - 6, Top + 8, "end", high));

    public void Legend(string against) => marks.Append(Text(Right - 56, 16, "end", against, AgainstColour)).Append(Text(Right, 16, "end", "current", CurrentColour));

    public string ToSvg(int top = 0) => string.Create(
        CultureInfo.InvariantCulture,
        $"""<svg y="{top}" width="{Width}" height="{Height}" role="img" aria-label="{Escape(title)}" font-family="system-ui,sans-serif" font-size="11">{Text(Left, 16, "start", title)}<path d="M{Left} {Top}V{Bottom}H{Right}" fill="none" stroke="currentColor" opacity=".35"/>{marks}</svg>""");

    private static string Text(int x, int y, string anchor, string text, string colour = "currentColor") =>
        string.Create(CultureInfo.InvariantCulture, $"""<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{Escape(text)}</text>""");

    private static string Points(IEnumerable<(double X, double Y)> points) => string.Join(' ', points.Select(point => string.Create(CultureInfo.InvariantCulture, $"{X(point.X)},{Y(point.Y)}")));

    private static int X(double fraction) => Left + (int)Math.Round(Clamp(fraction) * (Right - Left));

    private static int Y(double fraction) => Bottom - (int)Math.Round(Clamp(fraction) * (Bottom - Top));

    private static double Clamp(double fraction) => double.IsNaN(fraction) ? 0.5 : Math.Clamp(fraction, 0, 1);
}
