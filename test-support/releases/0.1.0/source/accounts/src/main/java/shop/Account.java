package shop;

import java.util.ArrayList;
import java.util.List;

/** A customer's account. */
@SuppressWarnings("unused")
public class Account implements Comparable<Account> {
    public static final int MAX_ADDRESSES = 5;
    private static int opened;
    private final List<String> addresses = new ArrayList<>();
    private final int number = ++opened;

    static {
        opened = 1000;
    }

    public Account(String address) {
        add(address);
    }

    public void add(String address) {
        addresses.add(address);
    }

    public void add(List<String> more) {
        more.forEach(this::add);
    }

    @Override
    public int compareTo(Account other) {
        return number - other.number;
    }

    public enum Tier { BASIC, GOLD }

    public record Login(String name, int failures) {}

    public interface Listener {
        void opened(Account account);
    }
}
