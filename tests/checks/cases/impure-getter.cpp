#include <algorithm>
#include <vector>

struct Customer {
    int credit;
    int lookups;
};

void charge(Customer &customer) { --customer.credit; }

struct Order {
    std::vector<int> lines;
    int total;
    int scratch;
    Customer *customer;

    int calc_last()
    {
        int last = lines.back();
        lines.pop_back(); // reported
        return last;
    }
    int calc_twice_the_last() { return 2 * calc_last(); }
    int take_last()
    {
        int last = lines.back();
        lines.pop_back();
        return last;
    }
    int calc_total()
    {
        total = 0;
        for (int line : lines)
            total += line;
        return total;
    }
    int calc_median()
    {
        std::sort(lines.begin(), lines.end()); // reported
        return lines[lines.size() / 2];
    }
    int calc_median_of_a_copy()
    {
        std::vector<int> copy = lines;
        std::sort(copy.begin(), copy.end());
        return copy[copy.size() / 2];
    }
    int *find_line(int value)
    {
        ++scratch;
        ++customer->lookups;
        auto found = std::find(lines.begin(), lines.end(), value);
        return found == lines.end() ? nullptr : &*found;
    }
    template <class F> void find_customer(F then) { then(*customer); }
    void settle()
    {
        find_customer([](Customer &found) { found.credit = 0; });
    }
    int calc_credit() const
    {
        charge(*customer); // reported
        return customer->credit;
    }
    int calc_credit_after_a_charge() const
    {
        Customer copy = *customer;
        charge(copy);
        return copy.credit;
    }
};
