// A count that the caller supplies may be beyond max_size(), and a handler for bad_alloc does not stop that.
#include "prelude.hpp"
#include <memory>
#include <string>
#include <vector>

#define UNLESS_OUT_OF_MEMORY(statement) try { statement; } catch (const std::bad_alloc &) {}
using std::size_t;

void grow(std::string &text, size_t n) { UNLESS_OUT_OF_MEMORY(text.resize(n)) } // expect: Strong grow
void pad(std::string &text, size_t n) { UNLESS_OUT_OF_MEMORY(text.append(n, ' ')) } // expect: Strong pad
void blank(std::string &text, size_t n) { UNLESS_OUT_OF_MEMORY(text.assign(n, ' ')) } // expect: Strong blank
void indent(std::string &text, size_t n) { UNLESS_OUT_OF_MEMORY(text.insert(text.begin(), n, ' ')) } // expect: Strong indent
void line(size_t n) { UNLESS_OUT_OF_MEMORY(std::string text(n, '-')) } // expect: Strong line
void table(size_t n) { UNLESS_OUT_OF_MEMORY(std::vector<int> cells(n)) } // expect: Strong table
void refill(std::vector<int> &cells, size_t n) { UNLESS_OUT_OF_MEMORY(cells.assign(n, 1)) } // expect: Basic refill
void short_line() { UNLESS_OUT_OF_MEMORY(std::string text(80, '-')) } // expect: NoThrow short_line
void add_one(std::vector<int> &cells) { UNLESS_OUT_OF_MEMORY(cells.push_back(1)) } // expect: NoThrow add_one
