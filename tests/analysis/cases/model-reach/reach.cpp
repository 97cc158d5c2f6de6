// State that is moved from or reached through a library object, and resources that a library object comes to own.
#include "elements.hpp"
#include <algorithm>
#include <any>
#include <atomic>
#include <charconv>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <queue>
#include <random>
#include <regex>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

using std::string;
using Ints = std::vector<int>;
using Strings = std::vector<string>;
void consume(string) {}

void insert_moved_pair(std::pair<const int, string> &p) { // expect: Basic insert_moved_pair
    std::map<int, string> m; m.insert(std::move(p)); may_throw();
}
void insert_moved_other_pair(std::pair<int, string> &p) { // expect: Basic insert_moved_other_pair
    std::map<int, string> m; m.insert(std::move(p)); may_throw();
}
void insert_moved_hint(string &s) { // expect: Basic insert_moved_hint
    std::set<string> m; m.insert(m.end(), std::move(s)); may_throw();
}
void insert_moved_multi(string &s) { // expect: Basic insert_moved_multi
    std::multimap<int, string> m; m.emplace(1, std::move(s)); may_throw();
}
void insert_moved_list(string &s) { // expect: Basic insert_moved_list
    std::list<string> m; m.emplace(m.end(), std::move(s)); may_throw();
}
void optional_moved_out(std::optional<string> &o) { // expect: Basic optional_moved_out
    auto p = std::move(o); may_throw();
}
void any_moved_in(string &s) { std::any a = std::move(s); may_throw(); } // expect: Basic any_moved_in
void any_by_value(std::any a) { *std::any_cast<int *>(a) = 1; may_throw(); } // expect: Basic any_by_value
void thread_moved_in(string &s) { // expect: Basic thread_moved_in
    std::thread t(consume, std::move(s)); t.join();
}
void shared_moved_in(string &s) { // expect: Basic shared_moved_in
    auto p = std::make_shared<string>(std::move(s)); may_throw();
}
void shared_holds_pointer(int &n) { // expect: Basic shared_holds_pointer
    auto p = std::make_shared<int *>(&n); **p = 1; may_throw();
}
void table_of_pointers(int &n) { // expect: Basic table_of_pointers
    std::unordered_map<int, int *> m; m[1] = &n; for (auto &e : m) *e.second = 1; may_throw();
}
void listed_pointers(int &a, int &b) { // expect: Basic listed_pointers
    for (int *p : {&a, &b}) { *p = 1; may_throw(); }
}
void vector_of_pointers(int &a, int &b) { // expect: Basic vector_of_pointers
    std::vector<int *> v{&a, &b}; *v[1] = 1; may_throw();
}
void filled_pointers(int &a) { std::vector<int *> v(2, &a); *v[1] = 1; may_throw(); } // expect: Basic filled_pointers
void set_of_pointers(int &a) { // expect: Basic set_of_pointers
    std::set<int *> s; s.insert(&a); **s.begin() = 1; may_throw();
}
void queue_of_pointers(int &a) { // expect: Basic queue_of_pointers
    std::queue<int *> q; q.push(&a); *q.front() = 1; may_throw();
}
void variant_of_pointer(int &a) { // expect: Basic variant_of_pointer
    std::variant<int *, char> v(&a); *std::get<0>(v) = 1; may_throw();
}
void value_or_pointer(int &a) { // expect: Basic value_or_pointer
    std::optional<int *> o; *o.value_or(&a) = 1; may_throw();
}
void future_of_pointer(std::shared_future<int *> f) { *f.get() = 1; may_throw(); } // expect: Basic future_of_pointer
void atomic_pointer(const std::atomic<int *> &p) { *p.load() = 1; may_throw(); } // expect: Basic atomic_pointer
void vector_of_references(int &a) { // expect: Basic vector_of_references
    std::vector<std::reference_wrapper<int>> v; v.push_back(a); v[0].get() = 1; may_throw();
}
void vector_of_iterators(std::list<int> &l) { // expect: Basic vector_of_iterators
    std::vector<std::list<int>::iterator> v; v.push_back(l.begin()); *v[0] = 1; may_throw();
}
void emplaced_reference(int &a) { // expect: Basic emplaced_reference
    struct R { int &r; R(int &x) : r(x) {} }; std::list<R> l; l.emplace_back(a); l.back().r = 1; may_throw();
}
void range_moved(Strings &v) { // expect: Basic range_moved
    Strings w; w.insert(w.end(), std::make_move_iterator(v.begin()), std::make_move_iterator(v.end())); may_throw();
}
void replace_copy(const Ints &v, Ints &w) { // expect: Basic replace_copy
    std::replace_copy(v.begin(), v.end(), w.begin(), 1, 2); may_throw();
}
void unique_throwing(Ints &v) { std::unique(v.begin(), v.end(), ThrowingLess()); } // expect: Basic unique_throwing
void copy_n(const int *p, int *q) { std::copy_n(p, 2, q); may_throw(); } // expect: Basic copy_n
void getline_into(string &s) { // expect: Basic getline_into
    std::istringstream in("a"); std::getline(in, s); may_throw();
}
void stream_swapped(std::stringstream &s) { s.str(""); may_throw(); } // expect: Basic stream_swapped
void stream_cleared(std::istream &s) { s.clear(); may_throw(); } // expect: Basic stream_cleared
void regex_into(const string &s, std::smatch &m) { // expect: Basic regex_into
    std::regex_search(s, m, std::regex("a")); may_throw();
}
void load_factor(std::unordered_set<int> &s) { s.max_load_factor(2); may_throw(); } // expect: Basic load_factor
void weak_reset(std::weak_ptr<int> &w) { w.reset(); may_throw(); } // expect: Basic weak_reset
void function_swapped(std::function<void()> &f) { // expect: Basic function_swapped
    std::function<void()> g; std::swap(f, g); may_throw();
}
void exception_assigned(std::runtime_error &e) { // expect: Basic exception_assigned
    e = std::runtime_error("a"); may_throw();
}
void normal_drawn(std::normal_distribution<double> &d) { // expect: Basic normal_drawn
    std::mt19937 g; d(g); may_throw();
}
void regex_swapped(std::regex &r) { r = std::regex("a"); may_throw(); } // expect: Basic regex_swapped
void view_to_chars(char *p) { std::to_chars(p, p + 9, 1); may_throw(); } // expect: Basic view_to_chars
void bound_by_value(const std::variant<Fragile> &v) { // expect: Strong bound_by_value
    auto l = [](Fragile) {}; try { std::visit(l, v); } catch (const std::bad_variant_access &) {}
}
void once_by_value(std::once_flag &o, const Fragile &f) { // expect: Strong once_by_value
    std::call_once(o, [](Fragile) {}, f);
}
void local_owners() { // expect: Strong local_owners
    std::vector<std::unique_ptr<int>> v; v.push_back(std::make_unique<int>()); v.push_back(std::make_unique<int>()); v.erase(v.begin(), v.begin() + 1); may_throw();
}
void local_map_owners() { // expect: Strong local_map_owners
    std::map<int, std::unique_ptr<int>> m; m[1] = std::make_unique<int>(); m.emplace(2, std::make_unique<int>()); m.insert({3, std::make_unique<int>()}); may_throw();
}
void local_variant_owner() { // expect: Strong local_variant_owner
    std::variant<int, std::unique_ptr<int>> v(std::make_unique<int>()); v = 1; may_throw();
}
void local_variant_emplace() { // expect: Strong local_variant_emplace
    std::variant<int, std::unique_ptr<int>> v(std::make_unique<int>()); v.emplace<0>(1); may_throw();
}
void local_optional_owner() { // expect: Strong local_optional_owner
    std::optional<std::unique_ptr<int>> o(std::make_unique<int>()); o.reset(); may_throw();
}
void local_tuple_owner() { // expect: Strong local_tuple_owner
    auto t = std::make_tuple(std::make_unique<int>(), 1); may_throw();
}
void local_function_owner() { // expect: Strong local_function_owner
    std::function<void()> f = [p = std::make_shared<int>()] {}; f = nullptr; may_throw();
}
void local_sorted_owners() { // expect: Strong local_sorted_owners
    std::vector<std::unique_ptr<int>> v; v.push_back(std::make_unique<int>()); std::sort(v.begin(), v.end()); v.resize(0); may_throw();
}
void local_list_owner() { // expect: Strong local_list_owner
    std::list<std::unique_ptr<int>> l; l.push_back(std::make_unique<int>()); l.remove_if([](auto &p) { return !!p; }); may_throw();
}
void local_set_owner() { // expect: Strong local_set_owner
    std::set<std::unique_ptr<int>> l; l.insert(std::make_unique<int>()); l.insert(std::make_unique<int>()); may_throw();
}
void local_assign_owner() { // expect: Strong local_assign_owner
    std::map<int, std::unique_ptr<int>> m; m.insert_or_assign(1, std::make_unique<int>()); m.try_emplace(1, std::make_unique<int>()); may_throw();
}
