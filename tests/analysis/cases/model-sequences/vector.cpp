// std::vector, by [vector.modifiers] and [container.reqmts].
#include "elements.hpp"
#include <memory>
#include <string>
#include <vector>

using Ints = std::vector<int>;
using Strings = std::vector<std::string>;
using Owners = std::vector<std::unique_ptr<int>>;
using Fragiles = std::vector<Fragile>;
struct Record { std::string name; int age; };

auto make_empty() { return Ints(); } // expect: NoThrow make_empty
auto make_with_allocator() { return Ints(std::allocator<int>()); } // expect: NoThrow make_with_allocator
auto make_sized(std::size_t n) { return Ints(n); } // expect: Strong make_sized
auto make_filled(std::size_t n, const std::string &s) { return Strings(n, s); } // expect: Strong make_filled
auto make_listed() { return Strings{"a", "b"}; } // expect: Strong make_listed
auto make_from_range(const Strings &v) { return Strings(v.begin(), v.end()); } // expect: Strong make_from_range
auto make_copy(const Fragiles &v) { return v; } // expect: Strong make_copy
void make_by_moving(Strings &v) { // expect: Basic make_by_moving
    Strings w(std::make_move_iterator(v.begin()), std::make_move_iterator(v.end())); may_throw();
}
auto take(Fragiles &v) { return Fragiles(std::move(v)); } // expect: NoThrow take
void take_then_throw(Fragiles &v) { Fragiles w(std::move(v)); may_throw(); } // expect: Basic take_then_throw
void move_assign(Fragiles &a, Fragiles &b) { a = std::move(b); } // expect: NoThrow move_assign
void copy_assign(Strings &a, const Strings &b) { a = b; } // expect: Basic copy_assign
void assign_filled(Fragiles &a, const Fragile &f) { a.assign(3, f); } // expect: Basic assign_filled
void assign_range(Strings &a, const Strings &b) { a.assign(b.begin(), b.end()); } // expect: Basic assign_range
void copy_and_swap(Strings &a, const Strings &b) { Strings c(b); a.swap(c); } // expect: Strong copy_and_swap
void swap_free(Fragiles &a, Fragiles &b) { std::swap(a, b); } // expect: NoThrow swap_free

void push_int(Ints &v) { v.push_back(1); } // expect: Strong push_int
void push_string(Strings &v, const std::string &s) { v.push_back(s); } // expect: Strong push_string
void emplace_string(Strings &v) { v.emplace_back("text"); } // expect: Strong emplace_string
void emplace_repeated(Strings &v) { v.emplace_back(3, 'x'); } // expect: Strong emplace_repeated
void push_record(std::vector<Record> &v, const std::string &s) { v.push_back({s, 1}); } // expect: Strong push_record
void push_owner(Owners &v) { v.push_back(std::make_unique<int>(1)); } // expect: Strong push_owner
void push_given_owner(Owners &v, std::unique_ptr<int> p) { // expect: Strong push_given_owner
    v.push_back(std::move(p));
}
void emplace_raw_owner(Owners &v) { v.emplace_back(new int(1)); } // expect: None/leak emplace_raw_owner
void push_raw(std::vector<int *> &v) { v.push_back(new int(1)); } // expect: None/leak push_raw
void push_fragile(Fragiles &v, const Fragile &f) { v.push_back(f); } // expect: Strong push_fragile
void emplace_fragile(Fragiles &v) { v.emplace_back(1); } // expect: Strong emplace_fragile
void push_clumsy(std::vector<Clumsy> &v) { v.emplace_back(); } // expect: Basic push_clumsy
void push_twice(Ints &v) { v.push_back(1); v.push_back(2); } // expect: Basic push_twice
void push_reserved(Ints &v) { v.reserve(v.size() + 2); v.push_back(1); v.push_back(2); } // expect: Strong push_reserved
void push_reserved_strings(Strings &v, const std::string &s) { // expect: Basic push_reserved_strings
    v.reserve(v.size() + 2); v.push_back(s); v.push_back(s);
}
void push_reserved_moves(Strings &v, std::string s, std::string t) { // expect: Strong push_reserved_moves
    v.reserve(v.size() + 2); v.push_back(std::move(s)); v.push_back(std::move(t));
}
void push_after_shrinking(Ints &v) { // expect: Basic push_after_shrinking
    v.reserve(v.size() + 2); v.shrink_to_fit(); v.push_back(1); v.push_back(2);
}
void push_and_undo(Strings &v) { // expect: Strong push_and_undo
    v.emplace_back("a"); try { may_throw(); } catch (...) { v.pop_back(); throw; }
}

void insert_int(Ints &v) { v.insert(v.begin(), 1); } // expect: Strong insert_int
void insert_ints(Ints &v, const Ints &w) { v.insert(v.begin(), w.begin(), w.end()); } // expect: Strong insert_ints
void append_ints(Ints &v, const Ints &w) { v.insert(v.end(), w.begin(), w.end()); } // expect: Strong append_ints
void insert_listed(Ints &v) { v.insert(v.end(), {1, 2}); } // expect: Strong insert_listed
void insert_filled(Ints &v) { v.insert(v.begin(), 3, 1); } // expect: Strong insert_filled
void insert_moved_string(Strings &v, std::string s) { // expect: Strong insert_moved_string
    v.insert(v.begin(), std::move(s));
}
void insert_owner(Owners &v) { v.insert(v.begin(), std::make_unique<int>(1)); } // expect: Strong insert_owner
void insert_strings(Strings &v, const Strings &w) { // expect: Basic insert_strings
    v.insert(v.begin(), w.begin(), w.end());
}
void insert_fragile(Fragiles &v, const Fragile &f) { v.insert(v.begin(), f); } // expect: Basic insert_fragile
void append_fragile(Fragiles &v, const Fragile &f) { v.insert(v.end(), f); } // expect: Strong append_fragile
void emplace_fragile_inside(Fragiles &v) { v.emplace(v.begin(), 1); } // expect: Basic emplace_fragile_inside

void erase_int(Ints &v) { v.erase(v.begin()); } // expect: NoThrow erase_int
void erase_string(Strings &v) { v.erase(v.begin()); } // expect: NoThrow erase_string
void erase_records(std::vector<Record> &v) { v.erase(v.begin(), v.begin() + 2); } // expect: NoThrow erase_records
void erase_owner(Owners &v) { v.erase(v.begin()); } // expect: NoThrow erase_owner
void erase_fragile(Fragiles &v) { v.erase(v.begin()); } // expect: Basic erase_fragile
void clear(Fragiles &v) { v.clear(); } // expect: NoThrow clear
void pop(Fragiles &v) { v.pop_back(); } // expect: NoThrow pop
void clear_then_throw(Ints &v) { v.clear(); may_throw(); } // expect: Basic clear_then_throw

void resize_ints(Ints &v, std::size_t n) { v.resize(n); } // expect: Strong resize_ints
void resize_fragiles(Fragiles &v, std::size_t n) { v.resize(n); } // expect: Strong resize_fragiles
void resize_then_throw(Ints &v, std::size_t n) { v.resize(n); may_throw(); } // expect: Basic resize_then_throw
void reserve_then_throw(Fragiles &v) { v.reserve(100); may_throw(); } // expect: Strong reserve_then_throw
void reserve_clumsy(std::vector<Clumsy> &v) { v.reserve(100); } // expect: Basic reserve_clumsy

auto sum(const Ints &v) { int all = 0; for (int x : v) all += x; return all; } // expect: NoThrow sum
auto sum_backwards(const Ints &v) { // expect: NoThrow sum_backwards
    int all = 0; for (auto i = v.rbegin(); i != v.rend(); ++i) all += *i; return all;
}
void read_each(const Strings &v) { for (auto s : v) may_throw(); } // expect: Strong read_each
void write_each(Ints &v) { for (int &x : v) { may_throw(); x = 0; } } // expect: Basic write_each
void write_backwards(Ints &v) { *v.rbegin() = 1; may_throw(); } // expect: Basic write_backwards
void write_through_owners(const Owners &v) { // expect: Basic write_through_owners
    for (auto &p : v) { may_throw(); *p = 0; }
}
void write_through_copy(const std::vector<int *> &v) { // expect: Basic write_through_copy
    auto w = v; *w[0] = 1; may_throw();
}
void write_to_copy(const Ints &v) { auto w = v; w[0] = 1; may_throw(); } // expect: Strong write_to_copy
void write_data(Ints &v) { v.data()[1] = 1; may_throw(); } // expect: Basic write_data
void checked(Ints &v, std::size_t i) { v.at(i) = 1; } // expect: Strong checked
auto checked_first(const Ints &v, std::size_t i) { return i < v.size() ? v.at(i) : 0; } // expect: NoThrow checked_first
auto equal(const Strings &a, const Strings &b) { return a == b; } // expect: NoThrow equal
auto less(const Ints &a, const Ints &b) { return a < b; } // expect: NoThrow less
void nested(std::vector<Ints> &v) { v[0].push_back(1); } // expect: Strong nested
void nested_twice(std::vector<Ints> &v) { v.emplace_back(); v.back().push_back(1); } // expect: Basic nested_twice

auto read_bit(const std::vector<bool> &v) { return v[0] ? 1 : 0; } // expect: NoThrow read_bit
auto test_bit(std::vector<bool> &v) { return v[0] ? 1 : 0; } // expect: NoThrow test_bit
void write_bit(std::vector<bool> &v) { v[0] = true; may_throw(); } // expect: Basic write_bit
void push_bit(std::vector<bool> &v) { v.push_back(true); } // expect: Strong push_bit

void give_back(std::vector<int> &values) { values.clear(); values.shrink_to_fit(); } // expect: NoThrow empty_shrinks_freely
