// GNU extensions.
#include "prelude.hpp"
#include <stdlib.h>

inline int risky() { may_throw(); return 1; }
inline int bump(int &n) { return ++n; }

// Statement expressions
int block_throws() { return ({ int a = risky(); a + 1; }); }  // expect: Strong block_throws
int block_writes(int &n) { return ({ ++n; 1; }) + risky(); }  // expect: Basic block_writes
int block_returns(int &n) { int a = ({ if (n) return 0; 2; }); return a; }  // expect: NoThrow block_returns
int block_labelled(int &n) { return ({ ++n; last: risky(); }); }  // expect: Basic block_labelled
void block_aliases(int &n) { int *p = ({ &n; }); *p = 1; may_throw(); }  // expect: Basic block_aliases
void block_label_aliases(int &n) { int *p = ({ last: &n; }); *p = 1; may_throw(); }  // expect: Basic block_label_aliases
int block_in_other_operand(int &n) { return ({ risky(); }) + bump(n); }  // expect: Basic block_in_other_operand
int block_beside_calls(int &n) { return ({ 1; }) + (risky() + bump(n)); }  // expect: Basic block_beside_calls
void block_breaks(int &n) { for (;;) { ({ if (n) break; 0; }); return; } may_throw(); }  // expect: Strong block_breaks
void local_label(int &n) { ({ __label__ out; if (n) goto out; ++n; out:; }); may_throw(); }  // expect: Basic local_label

// `?:` without a middle
struct Flag { int n; explicit operator bool() const { may_throw(); return n; } };
int short_right(int n) { return n ?: risky(); }  // expect: Strong short_right
int short_left(int &n) { return bump(n) ?: risky(); }  // expect: Basic short_left
void short_pointer(int *p, int *q) { *(p ?: q) = 1; may_throw(); }  // expect: Basic short_pointer
void short_lvalue(int &a, int &b) { (a ?: b) = 1; may_throw(); }  // expect: Basic short_lvalue
void short_reference(int &a, int &b) { int &r = a ?: b; r = 1; may_throw(); }  // expect: Basic short_reference
Flag short_class(Flag &a, Flag &b) { return a ?: b; }  // expect: Basic short_class assumed

// Jumps and cases
void computed(int &n, int i) {  // expect: Basic computed
    static void *const table[] = {&&write, &&fail};
    goto *table[i];
write:
    ++n;
    goto *table[1];
fail:
    may_throw();
}
void ranged(int &n, int i) { switch (i) { case 1 ... 5: ++n; case 6: may_throw(); } }  // expect: Basic ranged
void ranged_apart(int &n, int i) { switch (i) { case 1 ... 5: ++n; break; case 6 ... 9: may_throw(); } }  // expect: Strong ranged_apart
void ranged_constant() { switch (3) { case 1 ... 5: may_throw(); } }  // expect: Strong ranged_constant
void ranged_huge(unsigned long u) { switch (u) { case 1 ... ~0UL: may_throw(); } }  // expect: Strong ranged_huge

// Variable-length arrays
void bound() { int a[risky()]; (void)a; }  // expect: Strong bound
void inner_bound() { int a[2][risky()]; (void)a; }  // expect: Strong inner_bound
void bound_behind_pointer() { int (*p)[risky()] = 0; (void)p; }  // expect: Strong bound_behind_pointer
void bound_in_typedef() { typedef int Row[risky()]; }  // expect: Strong bound_in_typedef
unsigned long bound_in_sizeof() { return sizeof(int[risky()]); }  // expect: Strong bound_in_sizeof
void bound_in_cast(void *p) { (void)(int (*)[risky()])p; }  // expect: Strong bound_in_cast
void own_array(int n) { int a[n]; a[0] = 1; may_throw(); }  // expect: Strong own_array
struct Touchy { Touchy() { may_throw(); } };
void array_of_objects(int n) { Touchy a[n]; }  // expect: Strong array_of_objects

// Cleanup attributes
inline void free_text(char **p) { free(*p); }
inline void throw_up(int *) { may_throw(); }
#define CLEANUP(f) __attribute__((cleanup(f)))
void cleanup_frees() { CLEANUP(free_text) char *p = (char *)malloc(4); may_throw(); }  // expect: Strong cleanup_frees assumed
void cleanup_throws(int &n) { int a CLEANUP(throw_up) = 0; ++n; }  // expect: Basic cleanup_throws assumed
void cleanup_bracketed() { [[gnu::cleanup(throw_up)]] int a = 0; }  // expect: Strong cleanup_bracketed assumed

// Assembly
void barrier() { asm volatile("" ::: "memory"); }  // expect: NoThrow barrier assumed
void asm_output(int &n) { asm("" : "=r"(n)); may_throw(); }  // expect: Basic asm_output assumed
void asm_input() { asm("" : : "r"(risky())); }  // expect: Strong asm_input assumed
void asm_memory() { asm volatile("" ::: "memory"); may_throw(); }  // expect: Strong asm_memory assumed
void asm_jumps() { asm goto("" : : : : fail); return; fail: may_throw(); }  // expect: Strong asm_jumps assumed

// Vector and complex types, compound literals and builtins
typedef int Lanes __attribute__((vector_size(16)));
typedef float Quad __attribute__((ext_vector_type(4)));
void lane(Lanes &v) { v[1] = 2; may_throw(); }  // expect: Basic lane
void lanes(Lanes &v) { v += v; may_throw(); }  // expect: Basic lanes
void own_lanes(Lanes v) { v[1] = 2; v = v * v; may_throw(); }  // expect: Strong own_lanes
Lanes lanes_built() { return Lanes{1, risky(), 3, 4}; }  // expect: Strong lanes_built
Lanes lanes_chosen(Lanes a, Lanes b) { return a < b ? a : b + risky(); }  // expect: Strong lanes_chosen assumed
Lanes lanes_both(Lanes a, int &n) { return a < 0 ? a + bump(n) : a + risky(); }  // expect: Basic lanes_both
void swizzle(Quad &q) { q.x = 1; may_throw(); }  // expect: Basic swizzle
void swizzle_arrow(Quad *q) { q->xy = 1; may_throw(); }  // expect: Basic swizzle_arrow
void own_swizzle(Quad q) { q.x = 1; may_throw(); }  // expect: Strong own_swizzle
void real_part(_Complex double &z) { __real__ z = 1; may_throw(); }  // expect: Basic real_part
_Complex double complex_built() { return {1.0, (double)risky()}; }  // expect: Strong complex_built
struct Point { int x, y; };
int literal() { return ((Point){1, risky()}).x; }  // expect: Strong literal
int designated() { int a[4] = {[2] = risky()}; return a[0]; }  // expect: Strong designated assumed
int designated_range() { int a[4] = {[0 ... 2] = risky()}; return a[0]; }  // expect: Strong designated_range assumed
int type_of() { __typeof__(risky()) a = 0; return a; }  // expect: NoThrow type_of
void chosen(int &n) { int own; __builtin_choose_expr(1, n, own) = 1; may_throw(); }  // expect: Basic chosen assumed
int generic() { return _Generic(1, int: risky(), default: 0); }  // expect: Strong generic assumed
void wide(__int128 &n) { n <<= 70; may_throw(); }  // expect: Basic wide
void overflow(int &n) { __builtin_add_overflow(n, 1, &n); may_throw(); }  // expect: Basic overflow
void sync(int &n) { __sync_fetch_and_add(&n, 1); may_throw(); }  // expect: Basic sync

// Attributes
__attribute__((nothrow)) void promised();
__attribute__((pure)) int pure_but_throws() { return risky(); }  // expect: Strong pure_but_throws
void calls_promised() { promised(); }  // expect: NoThrow calls_promised
int calls_pure() { return pure_but_throws(); }  // expect: Strong calls_pure
__attribute__((target("default"))) int versioned() { return 0; }  // expect: NoThrow versioned
__attribute__((target("avx2"))) int versioned() { return risky(); }  // expect: Strong versioned
int calls_versioned() { return versioned(); }  // expect: Strong calls_versioned assumed
