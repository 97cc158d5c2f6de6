// No path ends silently: where one cannot be followed, the level falls or is marked.
#include "prelude.hpp"
#include <cassert>
#include <cstdlib>

void spin(int &n) { ++n; spin(n); } // expect: Basic spin assumed
void after_recursion(int &n) { spin(n); throw Fault{}; } // expect: Basic after_recursion
static void stop() { std::abort(); }
void after_abort() { stop(); throw Fault{}; } // expect: NoThrow after_abort
static void require(bool holds) { if (!holds) std::abort(); }
void after_failed_check() { require(false); throw Fault{}; } // expect: NoThrow after_failed_check assumed
void through_callee() { after_failed_check(); } // expect: NoThrow through_callee assumed

struct Counted { int owners; };
static bool release(Counted *c) { if (--c->owners) return false; delete c; return true; }
void last_owner(Counted *c) { ++c->owners; if (release(c)) throw Fault{}; } // expect: NoThrow last_owner assumed
void no_throw_point(Counted *c) { ++c->owners; release(c); } // expect: NoThrow no_throw_point

struct Root {};
struct Shared : Root {};
struct Side : virtual Shared, virtual Root {};
struct Both : virtual Shared, protected Side { Both() {} };
void public_by_one_path() { try { throw Both(); } catch (Shared &) {} } // expect: Strong public_by_one_path

int depth;
static int enter() { return ++depth; }
static int leave() { return --depth; }
static int fail() { may_throw(); return 0; }
static void take(int, int, int) {}
void between_two_orders() { take(enter(), leave(), fail()); } // expect: Strong between_two_orders assumed
void no_throw_in_any_order() { take(enter(), leave(), 0); } // expect: NoThrow no_throw_in_any_order

int at_run_time, at_compile_time;
constexpr int &either() { return __builtin_is_constant_evaluated() ? at_compile_time : at_run_time; }
void bound_by_compiler() { int &n = either(); if (&n != &at_run_time) throw Fault{}; } // expect: Strong bound_by_compiler assumed

struct Tree { Tree *child; };
static Tree *grow(int depth) noexcept { return new Tree{depth ? grow(depth - 1) : nullptr}; }
void lost_after_recursion(int depth) { Tree *tree = grow(depth); may_throw(); delete tree; } // expect: None/leak lost_after_recursion
