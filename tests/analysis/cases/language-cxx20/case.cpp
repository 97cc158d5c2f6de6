// Concepts, folds, structured bindings, comparisons and the other additions of C++17 and C++20.
#include "prelude.hpp"
#include <compare>
#include <new>
#include <tuple>
#include <type_traits>

inline int risky() { may_throw(); return 1; }
inline int bump(int &n) { return ++n; }

// Concepts
template <class T> concept Small = sizeof(T) == 1;
template <class T> void pick(T) requires Small<T> {}
template <class T> void pick(T) requires (!Small<T>) { may_throw(); }
void picks_quiet() { pick('a'); }  // expect: NoThrow picks_quiet
void picks_loud() { pick(1); }  // expect: Strong picks_loud
template <class T> struct Box {
    void poke() requires Small<T> {}
    void poke() requires (!Small<T>) { may_throw(); }
    ~Box() requires Small<T> = default;
    ~Box() noexcept(false) requires (!Small<T>) { may_throw(); }
};
void pokes_quiet(Box<char> &b) { b.poke(); }  // expect: NoThrow pokes_quiet
void pokes_loud(Box<int> &b) { b.poke(); }  // expect: Strong pokes_loud
void destroys_quiet() { Box<char> b; }  // expect: NoThrow destroys_quiet
void destroys_loud() { Box<int> b; }  // expect: Strong destroys_loud
template <class T> struct Copied {
    Copied(const Copied &) requires Small<T> = default;
    Copied(const Copied &) requires (!Small<T>) { may_throw(); }
};
struct Outer { Copied<int> inner; };
void copies_loud(const Copied<int> &c) { Copied<int> own = c; }  // expect: Strong copies_loud
void copies_member(const Outer &o) { Outer own = o; }  // expect: Strong copies_member
void captures_loud(const Copied<int> &c) { [c] {}(); }  // expect: Strong captures_loud
bool only_asks() { return requires { risky(); }; }  // expect: NoThrow only_asks
void abbreviated(Small auto &c) { ++c; may_throw(); }  // expect: Basic abbreviated
void calls_abbreviated(char &c) { abbreviated(c); }  // expect: Basic calls_abbreviated

// Folds and packs
template <class... T> void bump_all(T &...n) { ((may_throw(), ++n), ...); }
template <class... T> bool all(T... f) { return (f() && ...); }
template <class... T> void captured(T &...n) { [&...m = n] { (++m, ...); }(); may_throw(); }
void folds_none() { bump_all(); }  // expect: NoThrow folds_none
void folds_one(int &a) { bump_all(a); }  // expect: Strong folds_one
void folds_two(int &a, int &b) { bump_all(a, b); }  // expect: Basic folds_two
bool folds_calls() { return all([] { return true; }, [] { return risky() > 0; }); }  // expect: Strong folds_calls
void captures_pack(int &b) { int a = 0; captured(a, b); }  // expect: Basic captures_pack
template <class... T> int never_used(T... n) { return (n + ...); }  // expect: Strong never_used

// Structured bindings
struct Point { int x, y; };
struct Lazy { int n; template <int I> int &get() { may_throw(); return n; } };
template <> struct std::tuple_size<Lazy> { static constexpr int value = 1; };
template <> struct std::tuple_element<0, Lazy> { using type = int; };
void binds_reference(Point &p) { auto &[x, y] = p; y = 1; may_throw(); }  // expect: Basic binds_reference
void binds_copy(Point &p) { auto [x, y] = p; y = 1; may_throw(); }  // expect: Strong binds_copy
void binds_tie(int &a) { auto [x] = std::tie(a); x = 1; may_throw(); }  // expect: Basic binds_tie
void binds_get(Lazy &l) { auto &[n] = l; }  // expect: Strong binds_get
void captures_binding(Point &p) { auto &[x, y] = p; [&] { x = 1; }(); may_throw(); }  // expect: Basic captures_binding
void binds_static() { static auto [x, y] = Point{}; ++x; may_throw(); }  // expect: Basic binds_static
Point origin;
auto &[origin_x, origin_y] = origin;
void writes_global_binding() { origin_x = 1; may_throw(); }  // expect: Basic writes_global_binding

// Comparisons
struct Touchy {
    std::strong_ordering operator<=>(const Touchy &) const { may_throw(); return std::strong_ordering::equal; }
    bool operator==(const Touchy &) const { may_throw(); return true; }
};
struct Pair { int n; Touchy t[2]; auto operator<=>(const Pair &) const = default; };
struct Plain { int n; auto operator<=>(const Plain &) const = default; };
struct Friendly : Touchy { friend bool operator==(const Friendly &, const Friendly &) = default; };
struct Late { Touchy t; bool operator==(const Late &) const; };
bool Late::operator==(const Late &) const = default;
struct Reversed { bool operator==(int &n) const { ++n; may_throw(); return true; } };
bool rewritten(Touchy a, Touchy b) { return a < b; }  // expect: Strong rewritten
bool negated(Touchy a, Touchy b) { return a != b; }  // expect: Strong negated
bool defaulted(Pair &a, Pair &b) { return a >= b; }  // expect: Strong defaulted
bool implied(Pair &a, Pair &b) { return a == b; }  // expect: Strong implied
bool plain(Plain a, Plain b) { return a < b; }  // expect: NoThrow plain
bool friendly(Friendly &a, Friendly &b) { return a != b; }  // expect: Strong friendly
bool late(Late &a, Late &b) { return a == b; }  // expect: Strong late
bool reversed(int &n, Reversed r) { return n == r; }  // expect: Basic reversed
bool scalars(int a) { return (a <=> risky()) < 0; }  // expect: Strong scalars
void negation_is_kept(Plain a, int &n) { ++n; if (a != a) return; may_throw(); }  // expect: Basic negation_is_kept

// Constant evaluation
constexpr int either() { if (std::is_constant_evaluated()) return 0; else return risky(); }
constexpr int checked(int n) { if (n < 0) throw Fault{}; return n; }
consteval int early(int n) { return checked(n); }
int at_run_time() { return either(); }  // expect: Strong at_run_time
int at_compile_time() { constexpr int n = either(); return n; }  // expect: NoThrow at_compile_time
int immediate() { return early(1); }  // expect: NoThrow immediate
void constant_initialiser() { const bool is_early = std::is_constant_evaluated(); if (is_early) may_throw(); }  // expect: Strong constant_initialiser

// Initialisers and statements
struct Loud { Loud(int) { may_throw(); } };
struct Aggregate { int a; Loud b = 1; };
void designated() { Aggregate v{.a = 1}; }  // expect: Strong designated
void designated_conversion() { Aggregate v{.a = 1, .b = 2}; }  // expect: Strong designated_conversion
void parenthesised() { Aggregate v(1); }  // expect: Strong parenthesised
void parenthesised_conversion() { Aggregate v(1, 2); }  // expect: Strong parenthesised_conversion
void if_init(int &n) { if (++n; n) may_throw(); }  // expect: Basic if_init
void switch_declares(int &n) { switch (int a = bump(n); a) { case 1: may_throw(); } }  // expect: Basic switch_declares
void switch_expression(int &n) { switch (++n; n) { case 1: may_throw(); } }  // expect: Basic switch_expression assumed
void range_expression(int (&a)[2]) { for (risky(); int n : a) (void)n; }  // expect: Basic range_expression assumed
void likely(int &n) { if (n) [[likely]] { ++n; } may_throw(); }  // expect: Basic likely
void template_lambda(int &n) { []<class T>(T &t) { ++t; }(n); may_throw(); }  // expect: Basic template_lambda
struct Destroying { void operator delete(Destroying *, std::destroying_delete_t) noexcept(false) { may_throw(); } };
void destroying_delete(Destroying *p) { delete p; }  // expect: Strong destroying_delete
template <auto F> void run() { F(); }
void lambda_argument() { run<[] { may_throw(); }>(); }  // expect: Strong lambda_argument
template <int &N> void bump_named() { ++N; }
int total;
void reference_argument() { bump_named<total>(); may_throw(); }  // expect: Basic reference_argument
template <class T> inline int count_of = 0;
void variable_template() { ++count_of<int>; may_throw(); }  // expect: Basic variable_template
