// An undo holds only if what it relies on has not changed under another name.
#include "prelude.hpp"
#include <cstddef>
#include <string>

struct Histogram {
    int bins[8] = {};
    std::size_t cursor = 0;

    void record(const std::size_t &bin) { ++bins[bin]; ++cursor; try { may_throw(); } catch (...) { --bins[bin]; --cursor; throw; } } // expect: Strong record assumed
    void record_next() { if (cursor < 7) record(cursor); } // expect: Basic record_next
};

static void append(std::string &text, const std::string &tail) { text += tail; try { may_throw(); } catch (...) { text.resize(text.size() - tail.size()); throw; } }
void append_itself(std::string &text) { append(text, text); } // expect: Basic append_itself

void toggled(unsigned &bits, const unsigned &mask) { bits ^= mask; try { may_throw(); } catch (...) { bits ^= mask; throw; } } // expect: Strong toggled assumed
void restored_from(unsigned &a, const unsigned &was, unsigned k) { if (a != was) return; a = k; try { may_throw(); } catch (...) { a = was; throw; } } // expect: Strong restored_from assumed
void saved_late(unsigned &a, unsigned &b) { unsigned x = a++, y = b++; try { may_throw(); } catch (...) { a = x; b = y; throw; } } // expect: Strong saved_late assumed

unsigned word;
void byte_of_global(const unsigned &seen) { unsigned was = seen; *reinterpret_cast<unsigned char *>(&word) = 9; if (seen != was) throw Fault{}; } // expect: Basic byte_of_global
void byte_of_local() { unsigned x = 256; *reinterpret_cast<unsigned char *>(&x) = 9; if (x != 9) throw Fault{}; } // expect: Strong byte_of_local
void byte_read() { unsigned x = 256; if (*reinterpret_cast<unsigned char *>(&x) == 0) throw Fault{}; } // expect: Strong byte_read
struct Patcher {
    unsigned char *target;
    unsigned version;
    void patch() { unsigned was = version; *target = 1; if (version != was) throw Fault{}; } // expect: Basic patch
};
