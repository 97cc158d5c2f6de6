// Streams in a project that never calls exceptions(): they report failure in their state.
#include "prelude.hpp"
#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

using std::string;
struct Point { int x, y; };
std::ostream &operator<<(std::ostream &out, const Point &p) { return out << p.x << ',' << p.y; }

void print(const string &s) { std::cout << s << ' ' << 1 << 2.0 << std::endl; } // expect: NoThrow print
void print_formatted(std::ostream &out) { // expect: NoThrow print_formatted
    out << std::setw(4) << std::hex << std::setfill('0') << 1 << std::flush;
}
void log_then_throw(const Point &p) { // expect: Strong log_then_throw
    std::cerr << "at " << p << std::endl; may_throw();
}
void write_then_throw(std::ostream &out) { out << 1; may_throw(); } // expect: Basic write_then_throw
void write_block_then_throw(std::ostream &out) { // expect: Basic write_block_then_throw
    out.write("ab", 2); may_throw();
}
void format_then_throw(std::ostream &out) { out.precision(3); may_throw(); } // expect: Basic format_then_throw
void check_then_write(std::ostream &out) { // expect: Strong check_then_write
    if (!out || !out.good()) throw Fault(); out << 1;
}
auto to_text(const Point &p) { // expect: Strong to_text
    std::ostringstream out; out << p << std::quoted("a"); return out.str();
}
void to_member(string &s, int n) { std::stringstream out; out << n; s = out.str(); } // expect: Strong to_member
auto from_text(const string &s) { // expect: Strong from_text
    std::istringstream in(s); int n; if (!(in >> n)) throw Fault(); return n;
}
void from_text_into(const string &s, int &n) { // expect: Basic from_text_into
    std::istringstream in(s); if (!(in >> n)) throw Fault();
}
auto split(const string &s) { // expect: Strong split
    std::istringstream in(s); std::vector<string> v; for (string w; std::getline(in, w, ',');) v.push_back(w); return v;
}
void read_then_throw(std::istream &in) { int n; in >> n; may_throw(); } // expect: Basic read_then_throw
auto read_line(std::istream &in, string &s) { return bool(std::getline(in, s)); } // expect: NoThrow read_line
auto read_file(const string &name) { // expect: Strong read_file
    std::ifstream in(name); if (!in.is_open()) throw Fault(); string s; std::getline(in, s); may_throw(); return s;
}
auto slurp(const string &name) { // expect: Strong slurp
    std::ifstream in(name); std::stringstream all; all << in.rdbuf(); return all.str();
}
auto slurp_iterators(const string &name) { // expect: Strong slurp_iterators
    std::ifstream in(name); return string(std::istreambuf_iterator<char>(in), {});
}
auto slurp_given(std::istream &in) { // expect: Basic slurp_given
    return string(std::istreambuf_iterator<char>(in), {});
}
void write_file(const string &name) { std::ofstream out(name); out << 1; may_throw(); } // expect: Basic write_file
void write_file_last(const string &name) { // expect: Basic write_file_last
    may_throw(); std::ofstream out(name); out << 1;
}
void wrap_buffer(std::streambuf *buffer) { // expect: Basic wrap_buffer
    std::ostream out(buffer); out << 1; may_throw();
}
void print_all(const std::vector<int> &v) { // expect: NoThrow print_all
    std::copy(v.begin(), v.end(), std::ostream_iterator<int>(std::cout, " "));
}
void write_all(const std::vector<int> &v, std::ostream &out) { // expect: Basic write_all
    std::copy(v.begin(), v.end(), std::ostream_iterator<int>(out)); may_throw();
}
