// A stream that throws its failures also passes on what its buffer throws.
#include "prelude.hpp"
#include <ostream>

struct Full : std::streambuf { int overflow(int) override { throw 1; } };

void print(std::ostream &os) { try { os.exceptions(std::ios::badbit); os << 1; } catch (const std::exception &) {} } // expect: Basic print
void print_quietly(std::ostream &os) { try { os << 1; } catch (...) {} } // expect: NoThrow print_quietly
