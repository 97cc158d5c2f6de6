#include <stdexcept>
struct Error {};
void unknown();
int state;
void fail(int n) { if (n) throw Error(); }

/** @par Exception Safety
    Strong guarantee. */
void basic(int n) { state = n; fail(n); } // reported
/// Throws nothing.
void throws(int n) { fail(n); } // reported
/** \par Exception safety
 *  Basic. */
void leaks(int n) { int *p = new int; fail(n); delete p; } // reported
/// Gives the strong
/// exception guarantee.
void declared(int n);
void declared(int n) { state = n; fail(n); } // reported

/** @par Exception Safety
    Strong guarantee. */
void strong(int n) { fail(n); state = n; }
/// Throws nothing.
void guesses() { unknown(); }
/// Strong guarantee.
void consumes(int &&n) { int taken = n; n = 0; fail(taken); }
/// Does not give the strong guarantee.
void denies(int n) { state = n; fail(n); }
/// Throws nothing if `n` is zero.
void conditional(int n) { fail(n); }
/// Strong guarantee for small values. Basic guarantee for the rest.
void two_levels(int n) { state = n; fail(n); }
/** @par Exception Safety
    See above.
    @return A strong reference. */
int other_sense(int n) { state = n; fail(n); return n; }
/// Unlike `strong`, which has the strong guarantee, this is quick.
void compares(int n) { state = n; fail(n); }
/// Use `strong` for the strong guarantee.
void refers(int n) { state = n; fail(n); }
/// @param n Its conversion throws nothing.
void of_argument(int n) { fail(n); }
/// @param n A number. Throws nothing.
void after_argument(int n) { fail(n); } // reported
/// Strong guarantee. If the second step throws, the effects are unspecified.
void takes_back(int n) { state = n; fail(n); }

struct error_code { int value; };
/// Strong guarantee.
void reports(int n, error_code &error) { error.value = 0; fail(n); }

struct Table {
    int buckets, size;
    void rehash(int n) { buckets = n; }
    void resize(int n) { buckets = n; }
    /// Strong guarantee.
    void adds(int n) { rehash(n); fail(n); size++; }
    /// Strong guarantee.
    void resizes(int n) { resize(n); fail(n); size++; } // reported
};

struct Resource {
    int asked;
    virtual bool is_equal(const Resource &) const noexcept;
};
void assign(Resource &a, Resource &b, int n) { if (a.is_equal(b)) state = n; }
/// Strong guarantee.
void asks_twice(Resource &a, Resource &b, int n) { if (!a.is_equal(b)) { assign(a, b, n); fail(n); } }

void check(int n) { if (n < 0) throw std::out_of_range("n"); }
/// @pre n >= 0
/// @par Throws nothing.
void with_precondition(int n) { check(n); }
/// Throws nothing.
void without_precondition(int n) { check(n); } // reported
