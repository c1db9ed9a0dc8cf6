namespace PerfTest;

/// <summary>How the time of a call may grow with the size <c>n</c> of its input.</summary>
public enum Complexity
{
    /// <summary>No limit.</summary>
    Any,

    /// <summary>O(1).</summary>
    Constant,

    /// <summary>O(log n).</summary>
    Logarithmic,

    /// <summary>O(n).</summary>
    Linear,

    /// <summary>O(n log n).</summary>
    Linearithmic,

    /// <summary>O(n²).</summary>
    Quadratic,

    /// <summary>O(n³).</summary>
    Cubic,
}
