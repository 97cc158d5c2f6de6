// The additions of C++23.
#include "prelude.hpp"

inline int risky() { may_throw(); return 1; }
inline int bump(int &n) { return ++n; }

// Explicit object parameters
struct Counter {
    int n;
    void write(this Counter &self) { ++self.n; may_throw(); }  // expect: Basic Counter::write
    void on_copy(this Counter self) { ++self.n; may_throw(); }  // expect: Strong Counter::on_copy
    template <class Self> void deduced(this Self &&self) { ++self.n; may_throw(); }  // expect: Basic Counter::deduced
    void unused(this auto &self, int &m) { m = 1; may_throw(); }  // expect: Basic Counter::unused
    void operator+=(this Counter &self, int m) { self.n += m; }
    int &operator[](this Counter &self, int) { return self.n; }
    void operator()(this Counter &self, int &m) { m = self.n; }
    operator int(this const Counter &) { return risky(); }
};
void explicit_reference(Counter &c) { c.write(); }  // expect: Basic explicit_reference
void explicit_arrow(Counter *c) { c->write(); }  // expect: Basic explicit_arrow
void explicit_local() { Counter c{}; c.write(); }  // expect: Strong explicit_local
void explicit_copy(Counter &c) { c.on_copy(); }  // expect: Strong explicit_copy
void explicit_deduced(Counter &c) { c.deduced(); }  // expect: Basic explicit_deduced
void explicit_operator(Counter &c) { c += 1; may_throw(); }  // expect: Basic explicit_operator
void explicit_subscript(Counter &c) { c[0] = 1; may_throw(); }  // expect: Basic explicit_subscript
void explicit_call(int &m) { Counter c{}; c(m); may_throw(); }  // expect: Basic explicit_call
int explicit_conversion(Counter &c) { return c; }  // expect: Strong explicit_conversion
void explicit_pointer(Counter &c) { auto f = &Counter::write; f(c); }  // expect: Basic explicit_pointer
struct Assigned { Assigned &operator=(this Assigned &self, const Assigned &) { may_throw(); return self; } };
struct Around { Assigned inner; };
void explicit_assignment(Around &a, Around &b) { a = b; }  // expect: Strong explicit_assignment
struct Cursor {
    int *at;
    int &operator*(this Cursor self) { return *self.at; }
    void operator++(this Cursor &self) { may_throw(); ++self.at; }
    bool operator!=(this Cursor self, Cursor other) { return self.at != other.at; }
};
struct Row {
    int cells[2];
    Cursor begin(this Row &self) { return {self.cells}; }
    Cursor end(this Row &self) { return {self.cells + 2}; }
};
void explicit_range(Row &row) { for (int &n : row) n = 1; }  // expect: Basic explicit_range assumed
void recursive_lambda(int &n) { [&](this auto &&self, int d) -> void { if (d) self(d - 1); else ++n; }(2); may_throw(); }  // expect: Basic recursive_lambda
void lambda_by_value(int &n) { [&](this auto) { ++n; }(); may_throw(); }  // expect: Basic lambda_by_value
void lambda_pointer(int *p) { [p](this auto &&) { ++*p; }(); may_throw(); }  // expect: Basic lambda_pointer
template <class F> struct Wrapped : F { int own; };
void lambda_as_base(int &n) { auto f = [&](this auto &) { ++n; }; Wrapped<decltype(f)> w{f, 0}; w(); may_throw(); }  // expect: Basic lambda_as_base

// Static and multidimensional operators
struct Static {
    static void operator()(int &n) { ++n; }
    static int operator[](int &n, int) { ++n; return risky(); }
};
inline Static make_static() { may_throw(); return {}; }
void static_call(int &n) { Static{}(n); may_throw(); }  // expect: Basic static_call
void static_object() { int n = 0; make_static()(n); }  // expect: Strong static_object
void static_subscript(int &n) { Static{}[n, 1]; }  // expect: Basic static_subscript
void static_lambda(int &n) { [](int &m) static { ++m; }(n); may_throw(); }  // expect: Basic static_lambda
void static_lambda_pointer(int &n) { void (*f)(int &) = [](int &m) static { ++m; }; f(n); may_throw(); }  // expect: Basic static_lambda_pointer
struct Grid {
    int cells[4];
    int &operator[](int x, int y) { return cells[x * 2 + y]; }
    int operator[]() { return risky(); }
};
void two_indices(Grid &g) { g[1, 1] = 2; may_throw(); }  // expect: Basic two_indices
void own_grid() { Grid g; g[1, 1] = 2; may_throw(); }  // expect: Strong own_grid
int no_index(Grid &g) { return g[]; }  // expect: Strong no_index
int indices_in_any_order(Grid &g, int &n) { return g[risky(), bump(n)]; }  // expect: Basic indices_in_any_order

// `if consteval`
#define AT_RUN_TIME if !consteval
#define NOT !
constexpr void run_time_else() { if consteval {} else { may_throw(); } }  // expect: Strong run_time_else
constexpr void compile_time_only() { if consteval { may_throw(); } }  // expect: NoThrow compile_time_only
constexpr void negated() { if !consteval { may_throw(); } }  // expect: Strong negated
constexpr void negated_in_words() { if not consteval { may_throw(); } }  // expect: Strong negated_in_words
constexpr void negated_else() { if !consteval {} else { may_throw(); } }  // expect: NoThrow negated_else
constexpr void from_macro() { AT_RUN_TIME { may_throw(); } }  // expect: Strong from_macro
constexpr void negated_by_macro() { if NOT consteval { may_throw(); } }  // expect: Strong negated_by_macro
constexpr void commented() { if /* late */ !consteval { may_throw(); } }  // expect: Strong commented

// The rest
struct Costly { Costly(const Costly &) { may_throw(); } };
void copies(Costly &c) { (void)auto(c); }  // expect: Strong copies
void copies_number(int &n) { int &&own = auto(n); own = 1; may_throw(); }  // expect: Strong copies_number
void assumes() { [[assume(risky() > 0)]]; }  // expect: NoThrow assumes
void alias_in_init(int (&a)[2]) { for (using T = int; T &n : a) n = 1; }  // expect: Basic alias_in_init assumed
void label_at_end(int &n) { { if (n) goto out; ++n; out: } may_throw(); }  // expect: Basic label_at_end
