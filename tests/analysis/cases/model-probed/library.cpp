// What running the standard library has shown, and that the models which say so are no weaker than they must be.
#include "prelude.hpp"
#include <codecvt>
#include <deque>
#include <fstream>
#include <functional>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <system_error>
#include <thread>
#include <variant>
#include <vector>

int closed;
struct Handle { int fd = 0; ~Handle() { ++closed; } };
struct Fragile { int v = 0; Fragile() = default; Fragile(const Fragile &o) : v(o.v) { if (fault_due) throw 1; } };
using Owner = std::unique_ptr<int>;
inline void increment(int &i) { ++i; }

void mapped_destructor(int k) { { std::map<int, Handle> m; m[k]; } may_throw(); } // expect: Basic mapped_destructor
void alternative_destructor() { { std::variant<int, Handle> v(std::in_place_index<1>); } may_throw(); } // expect: Basic alternative_destructor
void piecewise_move(std::string &s) { std::map<int, std::string> m; m.emplace(std::piecewise_construct, std::forward_as_tuple(1), std::forward_as_tuple(std::move(s))); may_throw(); } // expect: Basic piecewise_move
void piecewise_copy(const std::string &s) { std::map<int, std::string> m; m.emplace(std::piecewise_construct, std::forward_as_tuple(1), std::forward_as_tuple(s)); may_throw(); } // expect: Strong piecewise_copy
void thread_writes(int &i) { std::thread(increment, std::ref(i)).join(); may_throw(); } // expect: Basic thread_writes
void thread_copies(Fragile &f) { try { std::thread([](const Fragile &) {}, f).detach(); } catch (const std::exception &) {} } // expect: Strong thread_copies
std::string category_message(std::error_code code) { return code.category().message(2); } // expect: Strong category_message

void deque_may_be_empty(const std::deque<int> &d) { if (d.begin() == d.end()) throw Fault{}; } // expect: Strong deque_may_be_empty
void deque_distance(const std::deque<int> &d) { if (d.end() - d.begin() == 4) throw Fault{}; } // expect: Strong deque_distance
void deque_truncate(std::deque<int> &d) { auto n = d.size(); d.push_back(1); try { may_throw(); } catch (...) { d.resize(n); throw; } } // expect: Strong deque_truncate
void deque_insert_owner(std::deque<Owner> &d, int at) { d.insert(d.begin() + at, std::make_unique<int>(1)); } // expect: Strong deque_insert_owner
void truncate_nulls(std::vector<Owner> &v) { auto n = v.size(); v.push_back(nullptr); try { may_throw(); } catch (...) { v.resize(n); throw; } } // expect: Strong truncate_nulls
void erase_new_nulls(std::vector<Owner> &v) { auto n = v.size(); v.push_back(nullptr); try { may_throw(); } catch (...) { v.erase(v.begin() + n, v.end()); throw; } } // expect: Strong erase_new_nulls
void resize_owners(std::vector<Owner> &v, unsigned n) { v.resize(n); may_throw(); } // expect: Basic resize_owners
void erase_owners(std::vector<Owner> &v) { v.erase(v.begin(), v.begin() + 1); may_throw(); } // expect: Basic erase_owners
void remove_owners(std::list<Owner> &l) { l.remove_if([](const Owner &) { may_throw(); return true; }); } // expect: Basic remove_owners
void erase_owner_key(std::set<Owner> &s, const Owner &key) { s.erase(key); may_throw(); } // expect: Basic erase_owner_key
void multimap_owner(std::multimap<int, Owner> &m) { auto p = std::make_unique<int>(1); m.emplace(1, std::move(p)); may_throw(); } // expect: Basic multimap_owner
void hinted_owner(std::map<int, Owner> &m) { auto p = std::make_unique<int>(1); m.emplace_hint(m.end(), 1, std::move(p)); may_throw(); } // expect: Basic hinted_owner
void set_emplace_owner(std::set<Owner> &s) { s.emplace(std::make_unique<int>(1)); } // expect: Strong set_emplace_owner
void set_emplace_moves(std::string &s) { std::set<std::string> all{"a"}; if (!all.emplace(std::move(s)).second) throw Fault{}; } // expect: Basic set_emplace_moves
void variant_owner(std::variant<int, Owner> &v) { auto p = std::make_unique<int>(1); v = std::move(p); may_throw(); } // expect: Basic variant_owner
void local_variant_owner() { auto p = std::make_unique<int>(1); std::variant<int, Owner> v(std::move(p)); may_throw(); } // expect: Strong local_variant_owner
void function_from_lambda(std::function<void()> &f, std::string s) { f = [s = std::move(s)] {}; } // expect: Strong function_from_lambda

void released_lock(std::mutex &m) { std::unique_lock lock(m); lock.release(); may_throw(); } // expect: Basic released_lock
void guarded(std::mutex &m) { std::unique_lock lock(m); may_throw(); } // expect: Strong guarded
std::unique_lock<std::mutex> hand_out(std::mutex &m) { std::unique_lock lock(m); may_throw(); return lock; } // expect: Strong hand_out

void read_file(const char *name) { std::ifstream in(name, std::ios::binary); may_throw(); } // expect: Strong read_file
void read_and_create(const char *name) { std::ifstream in(name, std::ios::app); may_throw(); } // expect: Basic read_and_create
std::wstring widen(const std::string &s) { return std::wstring_convert<std::codecvt_utf8<wchar_t>>().from_bytes(s); } // expect: Strong widen
struct Commas : std::numpunct<char> { Commas() {} }; // expect: Strong Commas

// Every locale has the standard facets, and "C" always exists. Neither is proved, so such a throw proves no defect.
int *facet_of(const std::locale &l) { int *p = new int; *p = std::use_facet<std::ctype<char>>(l).widen('a'); return p; } // expect: Strong facet_of assumed

// Copying a range assigns to the container's own elements, and leaves the source alone.
struct Named { int id; std::string name; };
void assign_from(std::vector<Named> &v) { std::list<Named> c; c.assign(v.begin(), v.end()); may_throw(); } // expect: Strong assign_from
void append_from(std::vector<Named> &v) { std::vector<Named> c; c.insert(c.end(), v.begin(), v.end()); may_throw(); } // expect: Strong append_from
void prepend_from(std::vector<Named> &v) { std::deque<Named> c(2); c.insert(c.begin(), v.begin(), v.end()); may_throw(); } // expect: Strong prepend_from
void append_to(std::vector<Named> &v) { std::vector<Named> c(2); v.insert(v.end(), c.begin(), c.end()); } // expect: Basic append_to
void append_moved(std::vector<Named> &v) // expect: Basic append_moved
{
    std::vector<Named> c;
    c.insert(c.end(), std::make_move_iterator(v.begin()), std::make_move_iterator(v.end()));
    may_throw();
}

// Inserting in the middle assigns to the elements that are there.
struct Through {
    int *target;
    Through &operator=(const Through &other) noexcept { *target = 0; target = other.target; return *this; } // expect: NoThrow Through::operator=
};
void shift_for_one(int &seen) { int own = 0; std::vector<Through> c(2, {&seen}); c.insert(c.begin(), Through{&own}); may_throw(); } // expect: Basic shift_for_one
void shift_for_two(int &seen) { int own = 0; std::vector<Through> c(2, {&seen}); c.insert(c.begin(), 2, Through{&own}); may_throw(); } // expect: Basic shift_for_two
void shift_for_range(int &seen) { int own = 0; Through more[]{{&own}}; std::deque<Through> c(4, {&seen}); c.insert(c.begin() + 1, more, more + 1); may_throw(); } // expect: Basic shift_for_range
