// One call of exceptions() makes every stream of the project a throw point.
#include "prelude.hpp"
#include <fstream>
#include <iostream>
#include <sstream>

auto read_number(const char *name) { // expect: Strong read_number
    std::ifstream in(name); in.exceptions(std::ios::failbit); int n; in >> n; return n;
}
void write_number(std::ostream &out) { out << 1; } // expect: Basic write_number
void print() { std::cout << 1; } // expect: Strong print
void write_caught(std::ostream &out) { // expect: NoThrow write_caught
    try { out << 1; } catch (const std::exception &) {}
}
auto is_good(const std::istream &in) { return in.good(); } // expect: NoThrow is_good
