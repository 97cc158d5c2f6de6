// Where running out of memory terminates, only what the user's code throws is left.
#include "elements.hpp"
#include <algorithm>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

using std::string;
using Fragiles = std::vector<Fragile>;
struct Wrapper { Fragile inner; };

void strings(std::vector<string> &v, const string &s) { // expect: NoThrow strings
    v.push_back(s + "a"); v.insert(v.begin(), s); v.resize(9);
}
void tables(std::map<string, string> &m, std::unordered_map<string, int> &u) { // expect: NoThrow tables
    m["a"] = "b"; u.emplace("a", 1);
}
void owners(std::shared_ptr<string> &p) { p = std::make_shared<string>("a"); } // expect: NoThrow owners
auto make_sized() { return Fragiles(3); } // expect: Strong make_sized
auto make_filled(const Fragile &f) { return Fragiles(3, f); } // expect: Strong make_filled
auto make_from_range(const Fragile *f) { return Fragiles(f, f + 2); } // expect: Strong make_from_range
auto make_copy(const std::vector<Wrapper> &v) { return v; } // expect: Strong make_copy
auto make_nested_copy(const std::vector<Fragiles> &v) { return v; } // expect: Strong make_nested_copy
auto make_map_copy(const std::map<int, Fragile> &m) { return m; } // expect: Strong make_map_copy
auto make_list_copy(const std::list<Fragile> &l) { return l; } // expect: Strong make_list_copy
auto make_deque_copy(const std::deque<Fragile> &d) { return d; } // expect: Strong make_deque_copy
auto make_table_copy(const std::unordered_map<int, Fragile> &m) { return m; } // expect: Strong make_table_copy
auto make_set_from_range(const Fragiles &v) { // expect: Strong make_set_from_range
    return std::set<Fragile>(v.begin(), v.end());
}
auto make_optional_copy(const std::optional<Fragile> &o) { return o; } // expect: Strong make_optional_copy
auto make_variant_copy(const std::variant<int, Fragile> &v) { return v; } // expect: Strong make_variant_copy
auto make_function(const Fragile &f) { // expect: Strong make_function
    return std::function<int()>([f] { return f.id; });
}
auto make_function_copy(const Fragile &f, const std::function<int()> &g) { // expect: Strong make_function_copy
    return g;
}
auto make_unique_array() { return std::make_unique<Fragile[]>(2); } // expect: Strong make_unique_array
auto make_shared() { return std::make_shared<Fragile>(); } // expect: Strong make_shared
void push_wrapper(std::vector<Wrapper> &v, const Wrapper &w) { v.push_back(w); } // expect: Strong push_wrapper
void push_pair(std::vector<std::pair<int, Fragile>> &v, const Fragile &f) { // expect: Strong push_pair
    v.emplace_back(1, f);
}
void push_copied_pair(std::list<std::pair<int, Fragile>> &l, const std::pair<int, Fragile> &p) { // expect: Strong push_copied_pair
    l.push_back(p);
}
void push_optional(std::list<std::optional<Fragile>> &l) { // expect: Strong push_optional
    l.emplace_back(std::in_place, 1);
}
void reserve(Fragiles &v) { v.reserve(9); } // expect: Strong reserve
void resize(Fragiles &v) { v.resize(9); } // expect: Strong resize
void resize_list(std::list<Fragile> &l) { l.resize(9); } // expect: Strong resize_list
void assign(Fragiles &v, const Fragiles &w) { v = w; } // expect: Basic assign
void assign_map(std::map<int, Fragile> &m, const std::map<int, Fragile> &n) { m = n; } // expect: Basic assign_map
void insert_range(Fragiles &v, const Fragiles &w) { // expect: Basic insert_range
    v.insert(v.begin(), w.begin(), w.end());
}
void insert_filled(Fragiles &v, const Fragile &f) { v.insert(v.begin(), 2, f); } // expect: Basic insert_filled
void index(std::map<int, Fragile> &m) { m[1]; } // expect: Strong index
void index_table(std::unordered_map<int, Fragile> &m) { m[1]; } // expect: Strong index_table
void index_by_fragile(std::map<Fragile, int> &m, const Fragile &f) { m[f]; } // expect: Strong index_by_fragile
void insert_pair(std::map<int, Fragile> &m, const std::pair<const int, Fragile> &p) { // expect: Strong insert_pair
    m.insert(p);
}
void insert_key(std::set<Fragile> &s, const Fragile &f) { s.insert(f); } // expect: Strong insert_key
void emplace_key(std::set<Fragile> &s) { s.emplace(1); } // expect: Strong emplace_key
auto find_by_value(const Fragiles &v) { // expect: Strong find_by_value
    return std::any_of(v.begin(), v.end(), [](Fragile f) { return f.id; });
}
// Between unequal allocators the elements are moved one by one.
void move_between_resources(std::pmr::vector<Fragile> &v, std::pmr::vector<Fragile> &w) { // expect: Basic move_between_resources
    v = std::move(w);
}
