// What C++20 added to the library.
#include "elements.hpp"
#include <algorithm>
#include <bit>
#include <latch>
#include <map>
#include <ranges>
#include <semaphore>
#include <source_location>
#include <span>
#include <string>
#include <thread>
#include <vector>

using Ints = std::vector<int>;
using Strings = std::vector<std::string>;
bool is_valid(int n) { may_throw(); return n; }

auto span_sum(std::span<const int> s) { // expect: NoThrow span_sum
    int all = 0; for (int x : s.subspan(1)) all += x; return all;
}
void span_write(std::span<int> s) { s[0] = 1; may_throw(); } // expect: Basic span_write
void span_of_vector(Ints &v) { std::span<int> s(v); s.front() = 1; may_throw(); } // expect: Basic span_of_vector
void span_of_local() { Ints v(2); std::span<int> s(v); s[0] = 1; may_throw(); } // expect: Strong span_of_local
auto contains(const std::map<std::string, int> &m, const std::string &k) { // expect: NoThrow contains
    return m.contains(k) && k.starts_with("a");
}
auto order(const Strings &a, const Strings &b) { return (a <=> b) < 0; } // expect: NoThrow order
void erase_value(Strings &v, const std::string &s) { std::erase(v, s); } // expect: NoThrow erase_value
void erase_entries(std::map<int, int> &m) { // expect: NoThrow erase_entries
    std::erase_if(m, [](const auto &e) { return e.second == 0; });
}
void erase_throwing(Ints &v) { std::erase_if(v, is_valid); } // expect: Basic erase_throwing
auto range_find(const Strings &v, const std::string &s) { // expect: NoThrow range_find
    return std::ranges::find(v, s) != v.end();
}
auto range_any(const Ints &v) { return std::ranges::any_of(v, is_valid); } // expect: Strong range_any
void range_sort(Strings &v) { std::ranges::sort(v); } // expect: NoThrow range_sort
void range_sort_then_throw(Ints &v) { std::ranges::sort(v); may_throw(); } // expect: Basic range_sort_then_throw
void range_sort_throwing(Ints &v) { std::ranges::sort(v, ThrowingLess()); } // expect: Basic range_sort_throwing
auto range_sort_copy(const Ints &v) { Ints w = v; std::ranges::sort(w); return w; } // expect: Strong range_sort_copy
void range_copy(const Ints &v, Ints &w) { std::ranges::copy(v, std::back_inserter(w)); } // expect: Basic range_copy
void range_fill(Ints &v) { std::ranges::fill(v, 0); may_throw(); } // expect: Basic range_fill
auto bits(unsigned n) { return std::popcount(n) + std::bit_cast<int>(n); } // expect: NoThrow bits
auto location() { return std::source_location::current().line(); } // expect: NoThrow location
void signal(std::latch &l, std::binary_semaphore &s) { // expect: NoThrow signal
    l.count_down(); l.wait(); s.acquire(); s.release();
}
