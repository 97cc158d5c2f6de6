// Before C++17, an exception that breaks a specification runs a handler, which may throw another.
#include "prelude.hpp"

static void replace() { throw 1; }
void install() { std::set_unexpected(replace); } // expect: NoThrow install
static void only_numbers() throw(int) { may_throw(); }
void catches_fault() { try { only_numbers(); } catch (const Fault &) {} } // expect: NoThrow catches_fault assumed
void passes_on() { only_numbers(); } // expect: Strong passes_on assumed
