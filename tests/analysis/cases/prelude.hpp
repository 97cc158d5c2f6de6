// Included by every case: a throw point that the analysis can see but not decide.
#pragma once
#include <exception>

struct Fault : std::exception {};

extern const volatile bool fault_due;
inline void may_throw() { if (fault_due) throw Fault{}; }
