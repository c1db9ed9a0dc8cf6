namespace Shop;

/// <summary>A workload whose unit is large enough for a virtual call not to matter.</summary>
public abstract class Repeated
{
    private readonly int units = Plant.Times(20);

    public long Run()
    {
        long total = 0;
        for (var i = 0; i < units; i++)
        {
            total += Unit();
        }

        return total;
    }

    protected abstract long Unit();
}
