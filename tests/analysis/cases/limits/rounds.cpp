// A callback that throws only on a late call, and a rollback in a function with more writes than have a history.
#include "prelude.hpp"
#include <algorithm>
#include <vector>

long count_late(const std::vector<int> &values) { // expect: Strong count_late
    bool a = false, b = false, c = false, d = false, e = false;
    return std::count_if(values.begin(), values.end(), [&](int) {
        if (e) throw Fault{};
        e = d, d = c, c = b, b = a, a = true;
        return true;
    });
}

long count_very_late(const std::vector<int> &values) { // expect: Strong count_very_late assumed
    bool a = false, b = false, c = false, d = false, e = false, f = false, g = false, h = false, i = false, j = false;
    return std::count_if(values.begin(), values.end(), [&](int) {
        if (j) throw Fault{};
        j = i, i = h, h = g, g = f, f = e, e = d, d = c, c = b, b = a, a = true;
        return true;
    });
}

long count_seen(const std::vector<int> &values) { // expect: NoThrow count_seen
    int seen = 0;
    return std::count_if(values.begin(), values.end(), [&](int value) { return ++seen > value; });
}

#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define ALL(X) EIGHT(X, a) EIGHT(X, b) EIGHT(X, c) EIGHT(X, d) EIGHT(X, e) EIGHT(X, f) EIGHT(X, g) EIGHT(X, h)
#define DECLARE(name) long name;
#define TOUCH(name) ++name; --name;

struct Wide {
    ALL(DECLARE)

    // `first` and `second` may be one object, and `saved` then holds the changed value.
    void restore_in_wrong_order(int &first, int &second) { // expect: Basic restore_in_wrong_order
        ALL(TOUCH)
        const int old = first;
        first = 1;
        const int saved = second;
        second = 2;
        try {
            may_throw();
        } catch (...) {
            first = old;
            second = saved;
            throw;
        }
    }
};
