// Lambdas that no function contains have rows of their own.
#include "prelude.hpp"

#include <functional>

#define LEAK int *p = new int(1); may_throw(); delete p;

auto leaks = [](int) { LEAK }; // expect: None/leak leaks::lambda
auto adds = [](int n) { return n + 1; }; // expect: NoThrow adds::lambda
std::function<void()> stored = [] { LEAK }; // expect: None/leak stored::lambda
int once = [] { LEAK return 1; }(); // expect: None/leak once::lambda

void (*table[])() = {
    [] { may_throw(); }, // expect: Strong table::lambda
    [] { LEAK }, // expect: None/leak table::lambda
};

struct Counter {
    int count;
    std::function<void()> step = [this] { count++; may_throw(); }; // expect: Basic Counter::step::lambda
    static inline auto shared = [] { LEAK }; // expect: None/leak Counter::shared::lambda
    template <class T> static inline auto each = [] { LEAK }; // expect: None/leak Counter::each::lambda
    void run(void (*done)() = [] { LEAK }); // expect: None/leak Counter::run::done::lambda
};

auto never_called = [](auto) { LEAK }; // expect: None/leak never_called::lambda
auto no_parameters = []<class T>() { LEAK }; // expect: None/leak no_parameters::lambda
auto twice = [](auto n) { return n + n; }; // expect: NoThrow twice::lambda
template <class T> auto make = [] { T *p = new T; may_throw(); delete p; }; // expect: None/leak make::lambda
template <class T> auto same = [](T n) { return n; }; // expect: NoThrow same::lambda

int use() { return twice(1) + same<int>(2); } // expect: NoThrow use
void use_make() { make<int>(); } // expect: None use_make

auto trusted = [] { may_throw(); };
void calls_trusted() { trusted(); } // expect: NoThrow calls_trusted
