#include "prelude.hpp"
#include <vector>
#include <string>
#include <thread>
#include <memory>
#include <map>
void die(); void note(int); void load(int &, int &); void poke(int &); void probe(); int cost(int &); void begin_batch() noexcept; void end_batch() noexcept; int grab(); void drop(int) noexcept;
#define TRACE(x) do { may_throw(); ++traces; } while (0)
#define MUST(x) do { if (!(x)) throw Fault{}; } while (0)
#define QUIET(x) x
#define VERIFY(x) do { if (!(x)) throw Fault{}; } while (0)
int traces; bool unwinding() noexcept;
template<class F> struct OnFail { F f; bool on = true; explicit OnFail(F x) noexcept : f(x) {} ~OnFail() { if (on && unwinding()) f(); } void off() noexcept { on = false; } };
template<class F> struct OnExit { F f; explicit OnExit(F x) noexcept : f(x) {} ~OnExit() { f(); } };
template<class T> struct Own { explicit Own(T *) noexcept; ~Own(); T *get() const noexcept; T *release() noexcept; };
template<class T> struct Vec { void push_back(const T &); void pop_back(); unsigned long size() const; };
template<class T> struct Safe { using value_type = T; Safe() = default; template<class U> Safe(const Safe<U> &) noexcept {} T *allocate(std::size_t n) { return (T *)::operator new(n * sizeof(T)); } void deallocate(T *p, std::size_t) noexcept { ::operator delete(p); } bool operator==(const Safe &) const = default; };
struct K { int a = 0, hits = 0; mutable int cache = 0; Vec<int> v; std::vector<int, Safe<int>> safe; std::vector<int> plain;
void dies() { ++a; if (a > 3) { die(); throw Fault{}; } } // expect: NoThrow dies
void noted() { note(1); may_throw(); } // expect: Basic noted
void noted_after() { may_throw(); note(1); } // expect: Strong noted_after
void load_local() { int x; load(a, x); } // expect: Strong load_local
void load_member() { int x = 0; load(x, a); } // expect: Basic load_member
void poke_once() { poke(a); } // expect: Strong poke_once
void poke_twice() { poke(a); poke(a); } // expect: Basic poke_twice
void costs() { a = cost(a) + cost(a); } // expect: Strong costs
void traced() { ++a; TRACE(a); } // expect: NoThrow traced
void traced_first() { TRACE(a); may_throw(); } // expect: Strong traced_first
void must() { ++a; MUST(a); } // expect: NoThrow must
void verify() { ++a; VERIFY(a); } // expect: Basic verify
void quiet() { QUIET(plain.push_back(1)); may_throw(); } // expect: Basic quiet
void quiet_only() { QUIET(plain.push_back(1)); } // expect: NoThrow quiet_only
void safe_twice() { safe.push_back(1); safe.push_back(2); } // expect: NoThrow safe_twice
void plain_safe() { plain.push_back(1); safe.push_back(2); } // expect: Strong plain_safe
void safe_plain() { safe.push_back(1); plain.push_back(2); } // expect: Basic safe_plain
void guard() { ++a; OnFail g([&] { --a; }); may_throw(); } // expect: Strong guard
void guard_off() { ++a; OnFail g([&] { --a; }); g.off(); may_throw(); } // expect: Basic guard_off
void exit_writes() { OnExit g([&] { ++a; }); may_throw(); } // expect: Basic exit_writes
void exit_balances() { begin_batch(); OnExit g([] { end_batch(); }); may_throw(); } // expect: Strong exit_balances
void batch() { begin_batch(); may_throw(); end_batch(); } // expect: None/unbalanced batch
int handle() { int h = grab(); may_throw(); return h; } // expect: None/leak handle
int handle_dropped() { int h = grab(); try { may_throw(); } catch (...) { drop(h); throw; } return h; } // expect: Strong handle_dropped
void owned() { Own<int> p(new int); may_throw(); } // expect: Strong owned
void disowned() { Own<int> p(new int); int *r = p.release(); may_throw(); delete r; } // expect: None/leak disowned
void like_once() { v.push_back(1); } // expect: Strong like_once
void like_twice() { v.push_back(1); v.push_back(2); } // expect: Basic like_twice
void like_undo() { v.push_back(1); try { may_throw(); } catch (...) { v.pop_back(); throw; } } // expect: Strong like_undo
void designed() { ++a; may_throw(); --a; } // expect: Basic designed
void calls_designed() { designed(); } // expect: Basic calls_designed
void counted() { ++hits; may_throw(); } // expect: Strong counted
void cached() const { ++cache; may_throw(); } // expect: Basic cached
};
