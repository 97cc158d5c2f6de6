// What differs before C++17: exception specifications, copies that may be elided, and the order of evaluation.
#include "prelude.hpp"
#include <map>
#include <memory>
#include <string>
#include <vector>

inline int risky() { may_throw(); return 1; }
inline int bump(int &n) { return ++n; }

void empty_list() throw() { may_throw(); }  // expect: NoThrow empty_list
void listed(int &n) throw(Fault) { ++n; may_throw(); }  // expect: Basic listed
void declared_empty() throw();
void declared_listed() throw(Fault);
void calls_empty() { declared_empty(); }  // expect: NoThrow calls_empty
void calls_listed() { declared_listed(); }  // expect: Strong calls_listed assumed
void catches_listed(int &n) { try { listed(n); } catch (const Fault &) {} }  // expect: NoThrow catches_listed
void computed_false() noexcept(sizeof(int) == 1) { may_throw(); }  // expect: Strong computed_false
void literal_true() noexcept(true) { may_throw(); }  // expect: NoThrow literal_true
template <bool B> void switched() noexcept(B) { may_throw(); }
void calls_switched_off() { switched<false>(); }  // expect: Strong calls_switched_off
void calls_switched_on() { switched<true>(); }  // expect: NoThrow calls_switched_on
auto trailing() noexcept(false) -> void (*)() noexcept(true) { may_throw(); return nullptr; }  // expect: Strong trailing

struct Loud { ~Loud() throw(Fault) { may_throw(); } };
struct Holder { Loud loud; };
struct Written { Loud loud; ~Written() {} };
void destroys_loud() { Loud loud; }  // expect: Strong destroys_loud
void destroys_holder() { Holder holder; }  // expect: Strong destroys_holder
void destroys_written() { Written written; }  // expect: Strong destroys_written

struct Costly {
    Costly() noexcept {}
    Costly(const Costly &) { may_throw(); }
};
Costly copies(const Costly &c) { return c; }  // expect: Strong copies
Costly elides() { return Costly(); }  // expect: NoThrow elides
void copies_in(const Costly &c) { Costly own = c; }  // expect: Strong copies_in

void assigns_entry(std::map<int, int> &m) { m[1] = risky(); }  // expect: Basic assigns_entry
void adds_to_entry(std::map<int, int> &m) { m[1] += risky(); }  // expect: Basic adds_to_entry
void assigns_slot(int *a, int &n) { a[n++] = risky(); }  // expect: Basic assigns_slot
void assigns_plainly(int &n) { n = risky(); }  // expect: Strong assigns_plainly
int shifts(int &n) { return risky() << bump(n); }  // expect: Basic shifts

void appends(std::vector<int> &v) { v.push_back(1); }  // expect: Strong appends
void appends_twice(std::vector<std::string> &v) { v.push_back("a"); v.push_back("b"); }  // expect: Basic appends_twice
void owns(std::unique_ptr<int> &p) { p.reset(new int(risky())); }  // expect: Strong owns
void swaps(std::string &a, std::string &b) { a.swap(b); }  // expect: NoThrow swaps
void moves(std::vector<int> &a, std::vector<int> &b) { a = std::move(b); }  // expect: NoThrow moves
void leaks() { int *p = new int; may_throw(); delete p; }  // expect: None/leak leaks
void captures(int &n) { [&] { ++n; }(); may_throw(); }  // expect: Basic captures
