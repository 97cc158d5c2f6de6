// Unordered maps and sets, by [unord.req.except].
#include "elements.hpp"
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

using Table = std::unordered_map<std::string, int>;
using Shared = std::unordered_map<int, std::shared_ptr<int>>;
using Hashed = std::unordered_set<int, ThrowingHash>;
enum class Colour { red, green };

auto table_empty() { return Table(); } // expect: NoThrow table_empty
auto table_copy(const Table &t) { return t; } // expect: Strong table_copy
auto table_take(Table &t) { return Table(std::move(t)); } // expect: NoThrow table_take
auto table_find(const Table &t, const std::string &k) { // expect: NoThrow table_find
    auto i = t.find(k); return i == t.end() ? 0 : i->second;
}
auto table_find_enum(const std::unordered_set<Colour> &s) { // expect: NoThrow table_find_enum
    return s.count(Colour::red);
}
auto table_find_pointer(const std::unordered_set<int *> &s, int *p) { // expect: NoThrow table_find_pointer
    return s.count(p);
}
void table_index(Table &t, const std::string &k) { t[k] += 1; } // expect: Strong table_index
void table_emplace(Table &t) { t.emplace("a", 1); } // expect: Strong table_emplace
void table_insert(Table &t, const std::string &k) { t.insert({k, 1}); } // expect: Strong table_insert
void table_share(Shared &t) { t[1] = std::make_shared<int>(1); } // expect: Strong table_share
void table_erase(Table &t, const std::string &k) { t.erase(k); } // expect: NoThrow table_erase
void table_erase_found(Table &t, const std::string &k) { // expect: NoThrow table_erase_found
    auto i = t.find(k); if (i != t.end()) t.erase(i);
}
auto table_sum(const Table &t) { // expect: NoThrow table_sum
    int all = 0; for (auto &entry : t) all += entry.second; return all;
}
void table_write(Table &t) { for (auto &entry : t) { entry.second = 0; may_throw(); } } // expect: Basic table_write
void table_write_through(const Shared &t) { *t.at(1) = 2; may_throw(); } // expect: Basic table_write_through
void table_reserve(Table &t) { t.reserve(100); may_throw(); } // expect: Strong table_reserve
void table_reserved_twice(std::unordered_set<int> &s) { // expect: Basic table_reserved_twice
    s.reserve(s.size() + 2); s.insert(1); s.insert(2);
}
auto table_equal(const Table &a, const Table &b) { return a == b; } // expect: NoThrow table_equal
auto hashed_find(const Hashed &s) { return s.count(1); } // expect: Strong hashed_find
void hashed_erase(Hashed &s) { s.erase(1); } // expect: Strong hashed_erase
// A hash function that throws while the table is rebuilt leaves it changed.
void hashed_insert(Hashed &s) { s.insert(1); } // expect: Basic hashed_insert
void hashed_rehash(Hashed &s) { s.rehash(100); } // expect: Basic hashed_rehash
void hashed_clear(Hashed &s) { s.clear(); } // expect: NoThrow hashed_clear
