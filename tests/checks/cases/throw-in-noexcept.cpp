#include <cstdio>
#include <functional>
#include <locale>
#include <stdexcept>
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

// A throw is an error only if it is known to be possible. Otherwise it is a note.
struct Text {
    unsigned size;
    Text from(unsigned pos) const { if (pos > size) throw Error(); return {size - pos}; }
};
Text handed_on(const Text &text, unsigned pos) noexcept { unsigned at = pos; return text.from(at); } // reported
unsigned find(const Text &text) noexcept { unsigned i = 0; while (i * i < text.size) i++; return i; }
Text worked_out(const Text &text) noexcept { return text.from(find(text)); } // noted
struct Cursor { Text text; unsigned pos; Text rest() const noexcept { return text.from(pos); } }; // noted
struct Table { std::vector<int> rows; unsigned last; int top() const noexcept { return rows.at(last); } }; // noted
struct Rows { std::vector<int> rows; int row(unsigned i) const noexcept { return rows.at(i); } }; // reported
bool fits(const Text &text, unsigned pos) noexcept { return pos <= find(text); }
void asks_first(const Text &text, unsigned pos) noexcept { if (fits(text, pos)) text.from(pos); } // noted
void hidden_behind(const Text &text, int n) noexcept
{
    text.from(find(text));
    fail(n); // reported
}
void checks_late(Text &text, unsigned pos) { if (pos > text.size) fail(1); unsigned rest = text.size; text.size = rest; }
void shared_site(Text &text) noexcept { checks_late(text, find(text)); } // noted
void grow(unsigned long n) { if (n > 1UL << 40) throw std::length_error("too long"); }
void length_limit(unsigned long n) noexcept { grow(n); } // noted
void needs_alias(int *a, int *b) noexcept { *a = 0; *b = 1; if (*a) throw Error(); } // noted
void take(unsigned n, unsigned room) { if (n > room) throw std::bad_alloc(); }
void runs_out(const Text &text) noexcept { take(find(text), text.size); } // reported
void flush(FILE *file) { if (fflush(file) != 0) throw Error(); }
struct Log { FILE *files[2]; int current; ~Log() { flush(files[current]); } }; // reported
bool flushed(FILE *file) { return fflush(file) == 0; }
void through_wrapper(FILE *file) noexcept { fail(!flushed(file)); } // reported
void translate(unsigned n) { try { fail(n); } catch (...) { throw Other(); } }
void translated(const Text &text) noexcept { translate(find(text)); } // reported
void halve(unsigned n) { fail(n / 2 > n); }
void far_from_outside(FILE *file) noexcept { halve(unsigned(fgetc(file))); } // noted
void require(bool holds) { if (!holds) throw Error(); }
void positive(int n) { require(n > 0); }
void requires_of_argument(int n) noexcept { positive(n); } // reported
void requires_of_result(const Text &text) noexcept { positive(find(text)); } // noted
void behind_own_throw(int *a, int *b, int n) noexcept
{
    *a = 0;
    *b = 1;
    if (*a)
        throw Error();
    fail(n); // reported
}
int colour;
void paint(int code)
{
    switch (code) {
    case 0: case 2: case 4: case 6: case 8: case 10: case 12: case 14: colour = 1; return;
    case 20: case 22: case 24: case 26: case 28: case 30: case 32: case 34: colour = 2; return;
    default: throw Error();
    }
}
void constant_case() noexcept { paint(6); } // noted
Shape *&current() noexcept { static Shape *shape; return shape; }
void use_current() { if (!current()) throw Error(); }
void singleton() noexcept { use_current(); } // noted
char point() noexcept { return std::use_facet<std::numpunct<char>>(std::locale()).decimal_point(); } // noted
