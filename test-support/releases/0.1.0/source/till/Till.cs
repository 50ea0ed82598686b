namespace Shop;

public class Till
{
    private decimal _float = 150m;

    public decimal Close() => _float;
}
