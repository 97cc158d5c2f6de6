// An allocation that fails first runs the handler that the program installs.
#include "prelude.hpp"
#include <new>
#include <vector>

int cached;
void install() { std::set_new_handler([] { if (!cached) throw Fault{}; cached = 0; }); } // expect: NoThrow install
int *by_new() { return new int; } // expect: Basic by_new
void by_library() { std::vector<int> v(3); } // expect: Basic by_library
void by_nothrow() { delete new (std::nothrow) int; may_throw(); } // expect: Basic by_nothrow
void only_bad_alloc() { try { delete new int; } catch (const std::bad_alloc &) {} } // expect: Basic only_bad_alloc
void no_allocation() { may_throw(); } // expect: Strong no_allocation
