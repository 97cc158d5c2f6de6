// Constants whose value depends on their being evaluated at compile time.
#include "prelude.hpp"

#include <algorithm>
#include <array>
#include <string_view>

constexpr bool early() { return std::is_constant_evaluated(); }
constexpr bool early_by_statement() { if consteval { return true; } else { return false; } }
constexpr bool two_calls_away() { return early(); }
constexpr bool by_default(bool is_early = early()) { return is_early; }
constexpr bool recursive(int n) { return n ? recursive(n - 1) : early(); }
struct Field { bool is_early = early(); };
struct Made { bool is_early = early(); constexpr Made() {} };
struct Test { constexpr bool operator()(int) const { return early(); } };
struct Base { constexpr virtual bool ask() const { return false; } };
struct Derived : Base { constexpr bool ask() const override { return early(); } };
constexpr Derived derived;
constexpr const Base &base = derived;
constexpr bool (*pointer)() = early;
constexpr std::array<int, 1> one{};

// Conditions of `if constexpr`
void direct() { if constexpr (std::is_constant_evaluated()) may_throw(); }  // expect: Strong direct assumed
void through_call() { if constexpr (two_calls_away()) may_throw(); }  // expect: Strong through_call assumed
void asked_again() { if constexpr (two_calls_away()) may_throw(); }  // expect: Strong asked_again assumed
void through_statement() { if constexpr (early_by_statement()) may_throw(); }  // expect: Strong through_statement assumed
void through_default() { if constexpr (by_default()) may_throw(); }  // expect: Strong through_default assumed
void through_cycle() { if constexpr (recursive(2)) may_throw(); }  // expect: Strong through_cycle assumed
void through_field() { if constexpr (Field{}.is_early) may_throw(); }  // expect: Strong through_field assumed
void through_constructor() { if constexpr (Made().is_early) may_throw(); }  // expect: Strong through_constructor assumed
void through_override() { if constexpr (base.ask()) may_throw(); }  // expect: Strong through_override assumed
void through_pointer() { if constexpr (pointer()) may_throw(); }  // expect: Strong through_pointer assumed
void through_library() { if constexpr (std::all_of(one.begin(), one.end(), Test())) may_throw(); }  // expect: Strong through_library assumed
template <int N> void in_template() { if constexpr (recursive(N)) may_throw(); }
void instantiates() { in_template<1>(); }  // expect: Strong instantiates assumed

// These have one value wherever they are evaluated.
constexpr bool stored = early();
constexpr bool never(int n) { return n && never(n - 1); }
void from_variable() { if constexpr (!stored) may_throw(); }  // expect: NoThrow from_variable
void from_function() { if constexpr (never(3)) may_throw(); }  // expect: NoThrow from_function
void from_library() { if constexpr (std::string_view("a") == "b") may_throw(); }  // expect: NoThrow from_library
void at_run_time() { if (early()) may_throw(); }  // expect: NoThrow at_run_time

// Other places where the language asks for a constant
consteval bool immediate() { return early(); }
inline void quiet() {}
inline void loud() { may_throw(); }
inline void throw_if(const bool &is_due) { if (is_due) may_throw(); }
consteval auto chosen() { return early() ? loud : quiet; }
void label() { switch (1) { case early(): may_throw(); } }  // expect: Strong label assumed
void label_range() { switch (1) { case 0 ... early(): may_throw(); } }  // expect: Strong label_range assumed
void immediate_condition() { if (immediate()) may_throw(); }  // expect: Strong immediate_condition assumed
void immediate_switch() { switch (int(immediate())) { case 1: may_throw(); } }  // expect: Strong immediate_switch assumed
void immediate_value() { throw_if(immediate()); }  // expect: Strong immediate_value assumed
void immediate_pointer() { chosen()(); }  // expect: Strong immediate_pointer assumed
void variable() { constexpr bool is_early = early(); if (is_early) may_throw(); }  // expect: Strong variable
void variable_by_address() { constexpr bool is_early = early(); throw_if(is_early); }  // expect: Strong variable_by_address
void constant_by_address() { const bool is_early = early(); throw_if(is_early); }  // expect: Strong constant_by_address
void negated_by_address() { const bool is_late = !early(); throw_if(is_late); }  // expect: NoThrow negated_by_address
void pointer_variable() { constexpr auto f = early() ? loud : quiet; f(); }  // expect: Strong pointer_variable assumed
void reference_variable() { constexpr auto &f = early() ? loud : quiet; f(); }  // expect: Strong reference_variable assumed
void captured_by_reference() { constexpr bool is_early = early(); [&] { throw_if(is_early); }(); }  // expect: Strong captured_by_reference
void captured_by_value() { constexpr bool is_early = early(); [is_early] { throw_if(is_early); }(); }  // expect: Strong captured_by_value
void captured_implicitly() { const bool is_early = early(); [=] { throw_if(is_early); }(); }  // expect: Strong captured_implicitly

// `consteval`, however it is written
#define IMMEDIATE consteval
template <int N> consteval bool in_a_template() { return early(); }
[[nodiscard]] static inline IMMEDIATE int positive(int n) { if (n < 0) throw Fault{}; return n; }
struct Checked { template <class T> explicit IMMEDIATE Checked(T n) { if (n * n == 2) throw Fault{}; } };
[[nodiscard("not a consteval one")]] inline int mentions(int = []() consteval { return 1; }()) { may_throw(); return 0; }
void template_call() { if (in_a_template<1>()) may_throw(); }  // expect: Strong template_call assumed
int macro_call() { return positive(int(1.5)); }  // expect: NoThrow macro_call
void constructor_call() { Checked checked(1.5); }  // expect: NoThrow constructor_call
int ordinary_call() { return mentions(); }  // expect: Strong ordinary_call
