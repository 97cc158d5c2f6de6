// Algorithms throw what their operands throw, and promise no rollback.
#include "elements.hpp"
#include <algorithm>
#include <iterator>
#include <memory>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <vector>

using Ints = std::vector<int>;
using Strings = std::vector<std::string>;
using Fragiles = std::vector<Fragile>;
bool is_odd(int n) { return n % 2; }
bool is_valid(int n) { may_throw(); return n; }

auto find(const Strings &v, const std::string &s) { // expect: NoThrow find
    return std::find(v.begin(), v.end(), s) != v.end();
}
auto find_function(const Ints &v) { // expect: NoThrow find_function
    return std::find_if(v.begin(), v.end(), is_odd) != v.end();
}
auto find_throwing(const Ints &v) { return std::any_of(v.begin(), v.end(), is_valid); } // expect: Strong find_throwing
auto find_copying(const Strings &v) { // expect: Strong find_copying
    return std::count_if(v.begin(), v.end(), [](std::string s) { return s.empty(); });
}
void find_counting(const Ints &v, int &n) { // expect: Basic find_counting
    std::all_of(v.begin(), v.end(), [&](int x) { ++n; return is_valid(x); });
}
void find_and_write(Ints &v) { *std::max_element(v.begin(), v.end()) = 0; may_throw(); } // expect: Basic find_and_write
auto search_sorted(const Ints &v) { return std::binary_search(v.begin(), v.end(), 1); } // expect: NoThrow search_sorted
auto equal(const Ints &v, const Ints &w) { return std::equal(v.begin(), v.end(), w.begin()); } // expect: NoThrow equal
auto extremes(int a, int b) { // expect: NoThrow extremes
    return std::min(a, b) + std::max({a, b, 1}) + std::clamp(a, 0, 9);
}
auto sum(const Ints &v) { return std::accumulate(v.begin(), v.end(), 0); } // expect: NoThrow sum
auto join(const Strings &v) { return std::accumulate(v.begin(), v.end(), std::string()); } // expect: Strong join
void for_each_reads(const Ints &v) { std::for_each(v.begin(), v.end(), is_valid); } // expect: Strong for_each_reads
void for_each_writes(Ints &v) { // expect: Basic for_each_writes
    std::for_each(v.begin(), v.end(), [](int &x) { may_throw(); x = 0; });
}

void sort_ints(Ints &v) { std::sort(v.begin(), v.end()); } // expect: NoThrow sort_ints
void sort_strings(Strings &v) { std::sort(v.begin(), v.end(), std::greater<>()); } // expect: NoThrow sort_strings
void sort_backwards(Ints &v) { std::sort(v.rbegin(), v.rend()); } // expect: NoThrow sort_backwards
void sort_backwards_then_throw(Ints &v) { // expect: Basic sort_backwards_then_throw
    std::sort(v.rbegin(), v.rend()); may_throw();
}
void sort_owners(std::vector<std::unique_ptr<int>> &v) { // expect: NoThrow sort_owners
    std::sort(v.begin(), v.end(), [](auto &a, auto &b) { return *a < *b; });
}
void sort_stable(Strings &v) { std::stable_sort(v.begin(), v.end()); } // expect: NoThrow sort_stable
void sort_throwing(Ints &v) { std::sort(v.begin(), v.end(), ThrowingLess()); } // expect: Basic sort_throwing
void sort_fragile(Fragiles &v) { std::sort(v.begin(), v.end()); } // expect: Basic sort_fragile
void sort_copy(Ints &v) { // expect: Strong sort_copy
    Ints w = v; std::sort(w.begin(), w.end(), ThrowingLess()); v.swap(w);
}
void erase_remove(Strings &v, const std::string &s) { // expect: NoThrow erase_remove
    v.erase(std::remove(v.begin(), v.end(), s), v.end());
}
void erase_remove_throwing(Ints &v) { // expect: Basic erase_remove_throwing
    v.erase(std::remove_if(v.begin(), v.end(), is_valid), v.end());
}
void rearrange(Strings &v) { // expect: NoThrow rearrange
    std::reverse(v.begin(), v.end()); std::rotate(v.begin(), v.begin() + 1, v.end());
}
void shuffle(Ints &v, std::mt19937 &g) { std::shuffle(v.begin(), v.end(), g); } // expect: NoThrow shuffle
void fill_ints(Ints &v) { // expect: NoThrow fill_ints
    std::fill(v.begin(), v.end(), 0); std::iota(v.begin(), v.end(), 0);
}
void fill_strings(Strings &v, const std::string &s) { std::fill(v.begin(), v.end(), s); } // expect: Basic fill_strings
auto generate(Ints &v) { std::generate(v.begin(), v.end(), [] { may_throw(); return 1; }); } // expect: Basic generate

void copy_ints(const Ints &v, int *out) { std::copy(v.begin(), v.end(), out); } // expect: NoThrow copy_ints
void copy_strings(const Strings &v, Strings &w) { // expect: Basic copy_strings
    std::copy(v.begin(), v.end(), w.begin());
}
auto copy_to_local(const Strings &v) { // expect: Strong copy_to_local
    Strings w(v.size()); std::copy(v.begin(), v.end(), w.begin()); return w;
}
void move_strings(Strings &v, Strings &w) { std::move(v.begin(), v.end(), w.begin()); } // expect: NoThrow move_strings
void copy_appending(const Ints &v, Ints &w) { // expect: Basic copy_appending
    std::copy(v.begin(), v.end(), std::back_inserter(w));
}
auto copy_appending_local(const Strings &v) { // expect: Strong copy_appending_local
    Strings w; std::copy(v.begin(), v.end(), std::back_inserter(w)); return w;
}
void move_appending_local(Strings &v) { // expect: Basic move_appending_local
    Strings w; std::move(v.begin(), v.end(), std::back_inserter(w));
}
auto copy_if_local(const Ints &v) { // expect: Strong copy_if_local
    Ints w; std::copy_if(v.begin(), v.end(), std::back_inserter(w), is_odd); return w;
}
void copy_inserting(const Ints &v, std::set<int> &s) { // expect: Basic copy_inserting
    std::copy(v.begin(), v.end(), std::inserter(s, s.end()));
}
void fill_appending(Ints &v) { std::fill_n(std::back_inserter(v), 3, 1); } // expect: Basic fill_appending
void transform_in_place(Ints &v) { // expect: NoThrow transform_in_place
    std::transform(v.begin(), v.end(), v.begin(), [](int x) { return x + 1; });
}
void transform_throwing(Ints &v) { // expect: Basic transform_throwing
    std::transform(v.begin(), v.end(), v.begin(), is_valid);
}
auto transform_local(const Ints &v) { // expect: Strong transform_local
    Strings w; std::transform(v.begin(), v.end(), std::back_inserter(w), [](int x) { return std::to_string(x); }); return w;
}
auto union_local(const Ints &a, const Ints &b) { // expect: Strong union_local
    Ints w; std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(w)); return w;
}
auto roll(std::mt19937 &g) { return std::uniform_int_distribution<int>(1, 6)(g); } // expect: NoThrow roll
void roll_then_throw(std::mt19937 &g) { // expect: Basic roll_then_throw
    std::uniform_real_distribution<double>(0, 1)(g); may_throw();
}
