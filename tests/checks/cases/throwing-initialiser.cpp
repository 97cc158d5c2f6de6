#include <string>
int parse(int n) { if (n) throw n; return n; }
int unknown();
int input;
constexpr int half(int n) { return n < 0 ? throw n : n / 2; }
struct Table { Table() { parse(input); } static std::string title; };
struct Plain { Plain() noexcept {} };
int careful() { try { return parse(input); } catch (...) { return 0; } }

int parsed = parse(input); // reported
static Table table; // reported
std::string Table::title = "a title that is too long for a small buffer"; // reported
namespace shop { thread_local int *cell = new int; } // reported
int called = [] { return parse(input); }(); // reported
std::string names[] = {"one", "two"}; // reported
int guessed = unknown(); // noted

Plain plain;
int caught = careful();
constexpr int folded = half(4);
auto later = [] { return parse(input); };
int lazy() { static int once = parse(input); return once; }
