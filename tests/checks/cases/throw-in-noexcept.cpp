#include <functional>
#include <typeinfo>
#include <vector>
struct Error {};
struct Other {};
void unknown();
void fail(int n) { if (n) throw Error(); }

void direct(int n) noexcept { if (n) throw Error(); } // reported
void through_callee(int n) noexcept { fail(n); } // reported
void wrong_handler(int n) noexcept { try { fail(n); } catch (Other &) {} } // reported
int library(std::vector<int> &v) noexcept { return v.at(3); } // reported
struct File { int n; ~File() { fail(n); } }; // reported
void stores(std::function<void(int)> &f) { f = [](int n) noexcept { fail(n); }; } // reported
template <class T> void generic(T n) noexcept { fail(n); } // reported
void instantiate(int n) { generic(n); generic(char(n)); }

void may_throw(int n) { fail(n); }
void right_handler(int n) noexcept { try { fail(n); } catch (Error &) {} }
void constant() noexcept { fail(0); }
void allocates(std::vector<int> &v) noexcept { v.push_back(1); }
struct Shape { virtual ~Shape() = default; };
const char *kind(Shape *shape) noexcept { return typeid(*shape).name(); }
void guesses() noexcept { unknown(); }
void calls_the_culprit(int n) noexcept { direct(n); }
struct Loud { int n; ~Loud() noexcept(false) { fail(n); } };
auto only_creates() noexcept { return [](int n) { fail(n); }; }
template <class F> struct Guard { F f; ~Guard() { f(); } };
template <class F> Guard(F) -> Guard<F>;
void gives_callable(int n) { Guard guard{[n] { fail(n); }}; }
