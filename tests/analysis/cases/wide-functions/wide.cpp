// Functions that write more places than a state keeps apart.
#include "prelude.hpp"

#define TEN(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
#define FIFTY(F, a, b, c, d, e) TEN(F, a) TEN(F, b) TEN(F, c) TEN(F, d) TEN(F, e)
#define MANY(F) FIFTY(F, a, b, c, d, e) FIFTY(F, f, g, h, i, j) FIFTY(F, k, l, m, n, o)
#define DECLARE(name) int name;
#define ASSIGN(name) name = next();
#define ASSIGN_SOME(name) if (next()) name = 1;

extern const volatile int input;
inline int next() { may_throw(); return input; }

struct Wide {
    MANY(DECLARE)
    int *owned;
    void assign() { MANY(ASSIGN) } // expect: Basic Wide::assign
    void assign_some() { MANY(ASSIGN_SOME) } // expect: Basic Wide::assign_some
    void leak_early() { int *p = new int; may_throw(); delete p; MANY(ASSIGN) } // expect: None/leak Wide::leak_early
    void leak_late() { MANY(ASSIGN) int *p = new int; may_throw(); delete p; } // expect: None/leak Wide::leak_late
    void dangle() { delete owned; may_throw(); owned = nullptr; MANY(ASSIGN) } // expect: None Wide::dangle
};

MANY(DECLARE)
void assign_globals() { MANY(ASSIGN) } // expect: Basic assign_globals
