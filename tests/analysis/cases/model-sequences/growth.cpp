// Room that is reserved before a block is allocated.
#include <algorithm>
#include <vector>

struct Blocks {
    std::vector<int *> v;
    ~Blocks() { for (int *p : v) delete p; }

    void at_least_one() // expect: Strong Blocks::at_least_one
    {
        if (v.size() == v.capacity())
            v.reserve(std::max(std::size_t{1}, v.capacity() * 2));
        v.push_back(new int);
    }

    void at_least_one_more() // expect: Strong Blocks::at_least_one_more
    {
        if (v.size() == v.capacity())
            v.reserve(std::max(v.size() + 1, v.capacity() * 2));
        v.push_back(new int);
    }

    void twice_nothing() // expect: None/leak Blocks::twice_nothing
    {
        if (v.size() == v.capacity())
            v.reserve(v.capacity() * 2);
        v.push_back(new int);
    }
};
