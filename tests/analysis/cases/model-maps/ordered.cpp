// Ordered maps and sets, by [associative.reqmts.except].
#include "elements.hpp"
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

using Ages = std::map<std::string, int>;
using Names = std::map<int, std::string>;
using Fragiles = std::map<int, Fragile>;
using Owners = std::map<int, std::unique_ptr<int>>;
using Touchy = std::set<int, ThrowingLess>;

auto make_empty() { return Ages(); } // expect: NoThrow make_empty
auto make_listed() { return Ages{{"a", 1}, {"b", 2}}; } // expect: Strong make_listed
auto make_copy(const Fragiles &m) { return m; } // expect: Strong make_copy
auto take(Fragiles &m) { return Fragiles(std::move(m)); } // expect: NoThrow take
void move_assign(Ages &a, Ages &b) { a = std::move(b); } // expect: NoThrow move_assign
void copy_assign(Ages &a, const Ages &b) { a = b; } // expect: Basic copy_assign
void swap(Ages &a, Ages &b) { a.swap(b); } // expect: NoThrow swap
struct Registry { Ages ages; std::set<int> ids; };
auto take_holder(Registry &r) { return Registry(std::move(r)); } // expect: NoThrow take_holder

auto find(const Ages &m, const std::string &k) { // expect: NoThrow find
    auto i = m.find(k); return i == m.end() ? 0 : i->second;
}
auto find_literal(const Ages &m) { return m.count("a"); } // expect: Strong find_literal
auto find_transparent(const std::map<std::string, int, std::less<>> &m) { // expect: NoThrow find_transparent
    return m.count("a");
}
auto find_quiet(const std::set<int, QuietLess> &s) { return s.count(1); } // expect: NoThrow find_quiet
auto find_throwing(const Touchy &s) { return s.count(1); } // expect: Strong find_throwing
auto bounds(const Names &m) { return m.lower_bound(1) == m.upper_bound(2); } // expect: NoThrow bounds
auto at(const Names &m) { return m.at(1).size(); } // expect: Strong at
auto at_after_count(const Names &m, int k) { return m.count(k) ? m.at(k).size() : 0; } // expect: NoThrow at_after_count
auto sum(const Ages &m) { // expect: NoThrow sum
    int all = 0; for (const auto &[name, age] : m) all += age; return all;
}
void write_each(Ages &m) { for (auto &[name, age] : m) { age = 0; may_throw(); } } // expect: Basic write_each
void write_found(Ages &m, const std::string &k) { // expect: Basic write_found
    auto i = m.find(k); if (i != m.end()) i->second = 1; may_throw();
}
void write_bound(Names &m) { m.lower_bound(1)->second.clear(); may_throw(); } // expect: Basic write_bound
void write_last(Names &m) { m.rbegin()->second.clear(); may_throw(); } // expect: Basic write_last

void index_int(Ages &m, const std::string &k) { m[k] = 1; } // expect: Strong index_int
void index_count(Ages &m, const std::string &k) { ++m[k]; } // expect: Strong index_count
void index_string(Names &m, const std::string &s) { m[1] = s; } // expect: Basic index_string
void index_moved_string(Names &m, std::string s) { m[1] = std::move(s); } // expect: Strong index_moved_string
void index_owner(Owners &m) { m[1] = std::make_unique<int>(); } // expect: Strong index_owner
void index_then_push(std::map<int, std::vector<int>> &m) { m[1].push_back(1); } // expect: Basic index_then_push
void insert_pair(Names &m, const std::string &s) { m.insert({1, s}); } // expect: Strong insert_pair
void insert_made_pair(Names &m) { m.insert(std::make_pair(1, "a")); } // expect: Strong insert_made_pair
void insert_hint(Names &m, const std::string &s) { m.insert(m.end(), {1, s}); } // expect: Strong insert_hint
void emplace(Fragiles &m) { m.emplace(1, 2); } // expect: Strong emplace
void emplace_hint(Names &m) { m.emplace_hint(m.end(), 1, "a"); } // expect: Strong emplace_hint
void emplace_piecewise(Fragiles &m) { // expect: Strong emplace_piecewise
    m.emplace(std::piecewise_construct, std::forward_as_tuple(1), std::forward_as_tuple(2));
}
void emplace_owner(Owners &m) { m.emplace(1, std::make_unique<int>()); } // expect: Strong emplace_owner
void try_emplace(Fragiles &m) { m.try_emplace(1, 2); } // expect: Strong try_emplace
void insert_or_assign(Names &m, const std::string &s) { m.insert_or_assign(1, s); } // expect: Strong insert_or_assign
void emplace_moved(Names &m, std::string &s) { m.emplace(1, std::move(s)); may_throw(); } // expect: Basic emplace_moved
void insert_range(Names &m, const Names &n) { m.insert(n.begin(), n.end()); } // expect: Basic insert_range
void insert_listed(std::set<int> &s) { s.insert({1, 2}); } // expect: Basic insert_listed
void insert_twice(std::set<int> &s) { s.insert(1); s.insert(2); } // expect: Basic insert_twice
void insert_throwing(Touchy &s) { s.insert(1); } // expect: Strong insert_throwing
void insert_or_refuse(std::set<std::string> &s, const std::string &k) { // expect: Strong insert_or_refuse
    if (!s.insert(k).second) throw Fault();
}
void emplace_or_refuse(Names &m, int k) { // expect: Strong emplace_or_refuse
    if (!m.emplace(k, "a").second) throw Fault();
}
void insert_and_undo(std::set<int> &s, int k) { // expect: Strong insert_and_undo
    auto [i, fresh] = s.insert(k); try { may_throw(); } catch (...) { if (fresh) s.erase(i); throw; }
}
void insert_and_overdo(std::set<int> &s, int k) { // expect: Basic insert_and_overdo
    s.insert(k); try { may_throw(); } catch (...) { s.erase(k); throw; }
}

void erase_key(Ages &m, const std::string &k) { m.erase(k); } // expect: NoThrow erase_key
void erase_position(Touchy &s) { s.erase(s.begin()); } // expect: NoThrow erase_position
void erase_range(Touchy &s) { s.erase(s.begin(), s.end()); } // expect: NoThrow erase_range
void erase_throwing(Touchy &s) { s.erase(1); } // expect: Strong erase_throwing
void erase_or_refuse(Names &m, int k) { if (!m.erase(k)) throw Fault(); } // expect: Strong erase_or_refuse
void erase_some(Ages &m) { // expect: NoThrow erase_some
    for (auto i = m.begin(); i != m.end();) i = i->second ? std::next(i) : m.erase(i);
}
auto extract(Names &m) { auto node = m.extract(1); return node.empty(); } // expect: NoThrow extract
void extract_then_throw(Names &m) { auto node = m.extract(1); may_throw(); } // expect: Basic extract_then_throw
void rekey(Names &m) { // expect: NoThrow rekey
    auto node = m.extract(1); if (node) { node.key() = 2; m.insert(std::move(node)); }
}
void merge(Names &m, Names &n) { m.merge(n); } // expect: NoThrow merge

void multi_insert(std::multimap<int, std::string> &m) { m.emplace(1, "a"); } // expect: Strong multi_insert
void multi_insert_twice(std::multiset<int> &s) { s.insert(1); s.insert(1); } // expect: Basic multi_insert_twice
auto multi_erase(std::multiset<int> &s) { return s.erase(1); } // expect: NoThrow multi_erase
void multi_write(std::multimap<int, int> &m) { // expect: Basic multi_write
    auto r = m.equal_range(1); r.first->second = 2; may_throw();
}
void multi_undo(std::multiset<int> &s) { // expect: Strong multi_undo
    auto i = s.insert(1); try { may_throw(); } catch (...) { s.erase(i); throw; }
}
