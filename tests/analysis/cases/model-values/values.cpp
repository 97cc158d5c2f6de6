// optional, variant, any, function, pair, tuple and array.
#include "elements.hpp"
#include <any>
#include <array>
#include <bitset>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>

using std::string;
using Maybe = std::optional<string>;
using Either = std::variant<int, string>;
using Risky = std::variant<int, Fragile>;
template <class... Each> struct Overloaded : Each... { using Each::operator()...; };
template <class... Each> Overloaded(Each...) -> Overloaded<Each...>;

auto optional_int(int n) { return n ? std::optional<int>(n) : std::nullopt; } // expect: NoThrow optional_int
auto optional_make() { return std::make_optional<string>("a"); } // expect: Strong optional_make
auto optional_copy(const Maybe &m) { return m; } // expect: Strong optional_copy
void optional_move(Maybe &m, Maybe &n) { m = std::move(n); } // expect: NoThrow optional_move
void optional_assign_int(std::optional<int> &m) { m = 1; } // expect: NoThrow optional_assign_int
void optional_assign(Maybe &m, const string &s) { m = s; } // expect: Strong optional_assign
void optional_assign_literal(Maybe &m) { m = "a"; } // expect: Strong optional_assign_literal
void optional_emplace(Maybe &m) { m.emplace("a"); } // expect: Basic optional_emplace
void optional_reset(Maybe &m) { m.reset(); m = std::nullopt; } // expect: NoThrow optional_reset
auto optional_value(const Maybe &m) { return m.value().size(); } // expect: Strong optional_value
auto optional_value_checked(const Maybe &m) { // expect: NoThrow optional_value_checked
    return m ? m.value().size() : 0;
}
auto optional_value_or(const std::optional<int> &m) { return m.value_or(1); } // expect: NoThrow optional_value_or
auto optional_value_or_string(const Maybe &m) { return m.value_or("a"); } // expect: Strong optional_value_or_string
auto optional_compare(const Maybe &m, const Maybe &n) { // expect: NoThrow optional_compare
    return m == n || m == std::nullopt;
}
void optional_write(Maybe &m) { m->clear(); may_throw(); } // expect: Basic optional_write
void optional_write_through(std::optional<int *> m) { **m = 1; may_throw(); } // expect: Basic optional_write_through
void optional_swap(Maybe &m, Maybe &n) { m.swap(n); } // expect: NoThrow optional_swap
void optional_swap_fragile(std::optional<Clumsy> &m, std::optional<Clumsy> &n) { // expect: Basic optional_swap_fragile
    m.swap(n);
}

auto variant_default() { return Either(); } // expect: NoThrow variant_default
auto variant_int() { return Either(1); } // expect: NoThrow variant_int
auto variant_string(const string &s) { return Either(s); } // expect: Strong variant_string
auto variant_copy(const Either &e) { return e; } // expect: Strong variant_copy
void variant_assign_int(Either &e) { e = 1; } // expect: NoThrow variant_assign_int
void variant_move(Either &e, Either &f) { e = std::move(f); } // expect: NoThrow variant_move
void variant_assign_fragile(Risky &r, const Fragile &f) { r = f; } // expect: Basic variant_assign_fragile
void variant_copy_fragile(Risky &r, const Risky &s) { r = s; } // expect: Basic variant_copy_fragile
void variant_emplace(Risky &r) { r.emplace<Fragile>(1); } // expect: Basic variant_emplace
void variant_take_string(string &s) { Either e(std::move(s)); may_throw(); } // expect: Basic variant_take_string
auto variant_get(const Either &e) { return std::get<int>(e); } // expect: Strong variant_get
auto variant_get_index(const Either &e) { return std::get<0>(e); } // expect: Strong variant_get_index
auto variant_get_checked(const Either &e) { // expect: NoThrow variant_get_checked
    return std::holds_alternative<int>(e) ? std::get<int>(e) : 0;
}
auto variant_get_other(const Either &e) { // expect: Strong variant_get_other
    return std::holds_alternative<string>(e) ? std::get<int>(e) : 0;
}
auto variant_get_if(const Either &e) { // expect: NoThrow variant_get_if
    auto *n = std::get_if<int>(&e); return n ? *n : 0;
}
void variant_write(Either &e) { // expect: Basic variant_write
    if (auto *n = std::get_if<int>(&e)) *n = 1; may_throw();
}
auto variant_visit(const Either &e) { // expect: Strong variant_visit
    return std::visit([](const auto &x) { return sizeof x; }, e);
}
void variant_visit_writes(Either &e) { // expect: Basic variant_visit_writes
    std::visit([](auto &x) { x = {}; may_throw(); }, e);
}
void variant_visit_overloaded(const Either &e, int &n) { // expect: Basic variant_visit_overloaded
    std::visit(Overloaded{[&](int) { n = 1; }, [](const string &) {}}, e); may_throw();
}
auto variant_compare(const Either &e, const Either &f) { // expect: NoThrow variant_compare
    return e == f && e.index() == 0;
}

void any_assign(std::any &a, const string &s) { a = s; } // expect: Strong any_assign
void any_copy(std::any &a, const std::any &b) { a = b; } // expect: Strong any_copy
auto any_cast_value(const std::any &a) { return std::any_cast<int>(a); } // expect: Strong any_cast_value
auto any_cast_pointer(const std::any &a) { // expect: NoThrow any_cast_pointer
    auto *n = std::any_cast<int>(&a); return n ? *n : 0;
}
void any_write(std::any &a) { std::any_cast<int &>(a) = 1; may_throw(); } // expect: Basic any_write
void any_write_through(int &n) { // expect: Basic any_write_through
    std::any a = &n; *std::any_cast<int *>(a) = 1; may_throw();
}
auto any_reset(std::any &a) { a.reset(); return a.has_value(); } // expect: NoThrow any_reset

int twice(int n) { return 2 * n; }
struct Counter { int n = 0; void bump() { ++n; } };
auto function_pointer() { std::function<int(int)> f = twice; return f(1); } // expect: NoThrow function_pointer
void function_assign(std::function<void()> &f, const string &s) { f = [s] {}; } // expect: Strong function_assign
auto function_clear(std::function<void()> &f) { f = nullptr; return !f; } // expect: NoThrow function_clear
void function_move(std::function<void()> &f, std::function<void()> &g) { // expect: NoThrow function_move
    f = std::move(g);
}
void function_local(int &n) { // expect: Basic function_local
    std::function<void()> f = [&n] { n = 1; }; f(); may_throw();
}
void function_unknown(const std::function<void()> &f) { f(); } // expect: Strong function_unknown assumed
void function_empty() { std::function<void()> f; f(); } // expect: Strong function_empty
void function_takes(string &s) { std::function<void()> f = [t = std::move(s)] {}; } // expect: Basic function_takes
void invoke_member(Counter &c) { std::invoke(&Counter::bump, c); } // expect: NoThrow invoke_member
auto bind_function() { return std::bind(twice, std::placeholders::_1)(1); } // expect: NoThrow bind_function
void bind_member(Counter &c) { std::bind(&Counter::bump, &c)(); may_throw(); } // expect: Basic bind_member
void reference_write(int &n) { std::ref(n).get() = 1; may_throw(); } // expect: Basic reference_write

auto pair_ints() { return std::make_pair(1, 2); } // expect: NoThrow pair_ints
auto pair_strings(const string &s) { return std::make_pair(s, s); } // expect: Strong pair_strings
void pair_assign(std::pair<string, string> &p, const std::pair<string, string> &q) { // expect: Basic pair_assign
    p = q;
}
void pair_move(std::pair<string, string> &p, std::pair<string, string> &q) { // expect: NoThrow pair_move
    p = std::move(q);
}
auto tuple_ints() { auto [a, b] = std::make_tuple(1, 2.0); return a + b; } // expect: NoThrow tuple_ints
auto tuple_strings(const string &s) { return std::make_tuple(s, 1, s); } // expect: Strong tuple_strings
auto tuple_compare(const string &s, int n) { return std::tie(s, n) < std::tie(s, n); } // expect: NoThrow tuple_compare
void tuple_tie(int &a, int &b) { std::tie(a, b) = std::make_pair(1, 2); may_throw(); } // expect: Basic tuple_tie
void tuple_write(std::tuple<int, string> &t) { std::get<0>(t) = 1; may_throw(); } // expect: Basic tuple_write
auto tuple_apply() { return std::apply(twice, std::make_tuple(1)); } // expect: NoThrow tuple_apply
void array_fill(std::array<int, 4> &a) { a.fill(0); } // expect: NoThrow array_fill
void array_at(std::array<int, 4> &a, std::size_t i) { a.at(i) = 1; } // expect: Strong array_at
void array_write(std::array<int, 4> &a) { for (int &x : a) { x = 1; may_throw(); } } // expect: Basic array_write
auto array_local() { std::array<string, 2> a; a[0] = "a"; a[1] = "b"; return a; } // expect: Strong array_local
auto exchange(string &s) { return std::exchange(s, string()); } // expect: NoThrow exchange
void bitset_set(std::bitset<8> &b, std::size_t i) { b.set(i); } // expect: Strong bitset_set
auto bitset_count(const std::bitset<8> &b) { return b.count() + b[1]; } // expect: NoThrow bitset_count
auto variant_get_stale(Either &e, Either &f) { // expect: Strong variant_get_stale
    Either copy = e; if (!std::holds_alternative<int>(copy)) return 0; copy = f; return std::get<int>(copy);
}
auto variant_get_reassigned(Either &e, Either &f) { // expect: Basic variant_get_reassigned
    if (!std::holds_alternative<int>(e)) return 0; e = std::move(f); return std::get<int>(e);
}
