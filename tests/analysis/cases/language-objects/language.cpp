#include "prelude.hpp"
#include <vector>
#include <string>
#include <stdexcept>
#include <functional>
#include <typeinfo>
#include <memory>
#include <utility>
#include <cstdlib>
#include <iostream>
#include <span>
int g; static int bump() noexcept { return ++g; } static int risky() { may_throw(); return 1; } static void take(int, int) noexcept {}
struct Base { int n = 0; virtual ~Base() = default; virtual void f() {} virtual void h() {} };
struct Bad : Base { void f() override { ++n; may_throw(); } }; struct Good final : Base { void h() override { may_throw(); ++n; } }; struct Mid : Base {};
void any_f(Base &b) { b.f(); } // expect: Basic any_f
void mid_f(Mid &b) { b.f(); } // expect: NoThrow mid_f
void qualified(Base &b) { b.Base::f(); } // expect: NoThrow qualified
void any_h(Base &b) { b.h(); } // expect: Strong any_h
void exact() { Base b; b.f(); } // expect: NoThrow exact
void local_bad() { Bad b; Base &r = b; r.f(); } // expect: Strong local_bad
void cast_ref(Base &b) { dynamic_cast<Bad &>(b).n = 1; } // expect: Strong cast_ref
void cast_ptr(Base &b) { if (auto *p = dynamic_cast<Bad *>(&b)) p->n = 1; } // expect: NoThrow cast_ptr
bool type_of(Base *b) { return typeid(*b) == typeid(Bad); } // expect: Strong type_of
template<class T> void twice(T &to, const T &x) { to = x; to = x + x; } // expect: Basic twice
void twice_int(int &i) { twice(i, 1); } // expect: NoThrow twice_int
void twice_string(std::string &s, const std::string &x) { twice(s, x); } // expect: Basic twice_string
template<bool C> void maybe() { ++g; if constexpr (C) may_throw(); }
void maybe_not() { maybe<false>(); } // expect: NoThrow maybe_not
void maybe_so() { maybe<true>(); } // expect: Basic maybe_so
template<class... F> void each(F... f) { (f(), ...); }
void fold_good() { each(risky, bump); } // expect: Strong fold_good
void fold_bad() { each(bump, risky); } // expect: Basic fold_bad
void open_order() { take(risky(), bump()); } // expect: Basic open_order
void braced_order() { int a[]{risky(), bump()}; (void)a; } // expect: Strong braced_order
int plus_order() { return risky() + bump(); } // expect: Basic plus_order
void assign_order(int *a) { a[bump()] = risky(); } // expect: Strong assign_order
int shift_order() { return risky() << bump(); } // expect: Strong shift_order
void captured(std::exception_ptr &e) { try { may_throw(); } catch (...) { e = std::current_exception(); } } // expect: NoThrow captured
void deferred() { std::exception_ptr e; try { may_throw(); } catch (...) { e = std::current_exception(); } ++g; if (e) std::rethrow_exception(e); } // expect: Basic deferred
void deferred_first() { std::exception_ptr e; try { may_throw(); } catch (...) { e = std::current_exception(); } if (e) std::rethrow_exception(e); ++g; } // expect: Strong deferred_first
void deferred_cleanup() { int *p = new int; std::exception_ptr e; try { may_throw(); } catch (...) { e = std::current_exception(); } delete p; if (e) std::rethrow_exception(e); } // expect: Strong deferred_cleanup
void nested() { try { may_throw(); } catch (...) { std::throw_with_nested(std::runtime_error("x")); } } // expect: Strong nested
int try_block() try { ++g; return risky(); } catch (...) { return 0; } // expect: NoThrow try_block
struct F { int x;
F() try : x(risky()) {} catch (...) {} // expect: Strong F
F(int) try : x(risky()) {} catch (...) { ++g; } // expect: Basic F
F(char) try : x(risky()) {} catch (...) { std::abort(); } // expect: NoThrow F
};
struct D {
~D() noexcept(false) try { may_throw(); } catch (...) {} // expect: Strong ~D
};
struct E {
~E() noexcept(false) try { may_throw(); } catch (...) { return; } // expect: NoThrow ~E
};
void dtor_after() { D d; ++g; } // expect: Basic dtor_after
int static_init() { static int x = risky(); may_throw(); return x; } // expect: Strong static_init
int static_effect() { static int x = bump(); may_throw(); return x; } // expect: Basic static_effect
void static_count() { static int x; ++x; may_throw(); } // expect: Basic static_count
void lambda_made() { auto f = [] { throw 1; }; (void)f; } // expect: NoThrow lambda_made
void lambda_capture(const std::string &s) { auto f = [s] {}; (void)f; } // expect: Strong lambda_capture
bool unevaluated() { return noexcept(risky()) + sizeof(risky()); } // expect: NoThrow unevaluated
struct Hidden : private Fault {}; struct L : Fault {}; struct Rr : Fault {}; struct Both : L, Rr {};
void private_base() { try { throw Hidden{}; } catch (const Fault &) {} } // expect: Strong private_base
void ambiguous_base() { try { throw Both{}; } catch (const Fault &) {} } // expect: Strong ambiguous_base
void pointer_conv() { static L l; try { throw &l; } catch (const Fault *) {} } // expect: NoThrow pointer_conv
void const_pointer() { try { throw "x"; } catch (void *) {} } // expect: Strong const_pointer
void null_pointer() { try { throw nullptr; } catch (int *) {} } // expect: NoThrow null_pointer
void no_promotion() { try { throw 1; } catch (long) {} } // expect: Strong no_promotion
void sibling_handler() { try { may_throw(); } catch (const Fault &) { throw 1; } catch (int) {} } // expect: Strong sibling_handler
void sliced() { try { try { throw L{}; } catch (const Fault &e) { throw e; } } catch (const L &) {} } // expect: Strong sliced
void unsliced() { try { try { throw L{}; } catch (const Fault &) { throw; } } catch (const L &) {} } // expect: NoThrow unsliced
static void sink(std::string) { may_throw(); } static void peek(std::string &&) { may_throw(); }
void moved_in(std::string &s) { sink(std::move(s)); } // expect: Basic moved_in
void not_moved(std::string &s) { peek(std::move(s)); } // expect: Strong not_moved
void span_write(std::span<int> s) { s[0] = 1; may_throw(); } // expect: Basic span_write
void diagnostics() { std::cerr << 1; may_throw(); } // expect: Strong diagnostics
void output(std::ostream &o) { o << 1; may_throw(); } // expect: Basic output
static void opt(bool c) { ++g; if (c) may_throw(); } static void dflt(int = risky()) noexcept {}
void constant_argument() { opt(false); } // expect: NoThrow constant_argument
void default_argument() { ++g; dflt(); } // expect: Basic default_argument
