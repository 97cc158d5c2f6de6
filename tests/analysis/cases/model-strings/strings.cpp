// std::string, by [string.require]: a member that throws has no other effect.
#include "prelude.hpp"
#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>

using std::string;
using std::string_view;

auto make_empty() { return string(); } // expect: NoThrow make_empty
auto make_literal() { return string("text"); } // expect: Strong make_literal
auto make_repeated() { return string(3, 'x'); } // expect: Strong make_repeated
auto make_from_view(string_view v) { return string(v); } // expect: Strong make_from_view
auto make_from_range(const string &s) { return string(s.rbegin(), s.rend()); } // expect: Strong make_from_range
auto make_wide() { return std::wstring(L"text"); } // expect: Strong make_wide
auto make_suffixed() { using namespace std::literals; return "text"s; } // expect: Strong make_suffixed
auto take(string &s) { return string(std::move(s)); } // expect: NoThrow take
void assign(string &s, const string &t) { s = t; } // expect: Strong assign
void assign_literal(string &s) { s = "text"; } // expect: Strong assign_literal
void assign_view(string &s, string_view v) { s = v; } // expect: Strong assign_view
void assign_moved(string &s, string &t) { s = std::move(t); } // expect: NoThrow assign_moved
void assign_twice(string &s, string &t) { s = "a"; t = "b"; } // expect: Basic assign_twice
void append(string &s, string_view v) { s += v; } // expect: Strong append
void append_chained(string &s) { s.append("a").append("b"); } // expect: Basic append_chained
void append_sum(string &s, const string &t) { s += t + ", " + t + '.'; } // expect: Strong append_sum
void append_reserved(string &s, const string &t) { // expect: Strong append_reserved
    s.reserve(s.size() + t.size() + 1); s += t; s += ',';
}
void append_and_undo(string &s) { // expect: Strong append_and_undo
    auto n = s.size(); s += "a"; try { may_throw(); } catch (...) { s.resize(n); throw; }
}
auto append_to_copy(string s) { s += "a"; s += "b"; return s; } // expect: Strong append_to_copy
void sum_keeps_operands(string &s) { string t = s + string("a"); may_throw(); } // expect: Strong sum_keeps_operands
void sum_takes_operand(string &s) { string t = std::move(s) + "a"; may_throw(); } // expect: Basic sum_takes_operand
void insert(string &s) { s.insert(0, "a"); } // expect: Strong insert
void insert_chained(string &s) { s.insert(0, "a").insert(0, "b"); } // expect: Basic insert_chained
void replace(string &s, std::size_t at) { s.replace(at, 1, "a"); } // expect: Strong replace
void erase_start(string &s) { s.erase(0, 1); } // expect: NoThrow erase_start
void erase_from(string &s, std::size_t at) { s.erase(at); } // expect: Strong erase_from
void erase_position(string &s) { s.erase(s.begin()); } // expect: NoThrow erase_position
void shorten(string &s) { s.pop_back(); s.clear(); } // expect: NoThrow shorten
auto substring(const string &s) { return s.substr(1); } // expect: Strong substring
auto search(const string &s) { // expect: NoThrow search
    return s.find("a") != string::npos && s.rfind('b') && s.compare("c");
}
auto compare(const string &s, const string &t) { return s == t || s < t || s != "a"; } // expect: NoThrow compare
auto hash(const string &s) { return std::hash<string>()(s); } // expect: NoThrow hash
auto count_spaces(const string &s) { // expect: NoThrow count_spaces
    int n = 0; for (char c : s) n += c == ' '; return n;
}
void overwrite(string &s) { for (char &c : s) { c = ' '; may_throw(); } } // expect: Basic overwrite
void swap_strings(string &s, string &t) { using std::swap; swap(s, t); } // expect: NoThrow swap_strings
auto number(double n) { return std::to_string(n); } // expect: Strong number
auto parse(const string &s) { return std::stoi(s); } // expect: Strong parse
// Making the exception's message can run out of memory.
auto parse_or_zero(const string &s) { // expect: Strong parse_or_zero
    try { return std::stoi(s); } catch (const std::logic_error &) { return 0; }
}
auto parse_half_caught(const string &s) { // expect: Strong parse_half_caught
    try { return std::stoi(s); } catch (const std::invalid_argument &) { return 0; }
}
auto parse_chars(string_view v) { // expect: NoThrow parse_chars
    int n = 0; std::from_chars(v.data(), v.data() + v.size(), n); return n;
}
void parse_chars_into(string_view v, int &n) { // expect: Basic parse_chars_into
    std::from_chars(v.data(), v.data() + v.size(), n); may_throw();
}
void report(const string &s) { throw std::runtime_error("bad " + s); } // expect: Strong report
auto what(const std::exception &e) { return e.what(); } // expect: NoThrow what

auto view_of(const string &s) { return string_view(s); } // expect: NoThrow view_of
auto view_literal() { using namespace std::literals; return "text"sv.size(); } // expect: NoThrow view_literal
auto view_search(string_view v) { return v.find('a') + v.size() + (v == "b"); } // expect: NoThrow view_search
auto view_trim(string_view v) { // expect: NoThrow view_trim
    while (!v.empty() && v.front() == ' ') v.remove_prefix(1); return v;
}
auto view_prefix(string_view v) { return v.substr(0, 2); } // expect: NoThrow view_prefix
auto view_rest(string_view v, std::size_t at) { return v.substr(at); } // expect: Strong view_rest
auto view_at(string_view v) { return v.at(1); } // expect: Strong view_at
void view_consume(string_view &v) { v.remove_suffix(1); may_throw(); } // expect: Basic view_consume
void view_each(string_view v) { for (char c : v) if (c == ' ') throw Fault(); } // expect: Strong view_each
void view_empty_test(string_view v) { if (v.empty()) throw Fault(); } // expect: Strong view_empty_test
