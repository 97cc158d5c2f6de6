/* Arithmetic on terms, and path conditions: the constraints on terms that follow from the branches taken.
 *
 * Numbers are unbounded. A value that may have wrapped around is wrapped in MAYBE_CLOBBERED before it is compared. The
 * largest unsigned 64-bit constants (npos and its neighbours) are stored as the largest signed ones, which preserves
 * their order. */
#ifndef ES_ANALYSIS_TERM_LINEAR_H
#define ES_ANALYSIS_TERM_LINEAR_H

#include "analysis/term/term.h"

/* Operations beyond es_operator. */
enum {
    ES_TO_POINTER = ES_GREATER_EQUAL + 1,
    ES_FIRST_NODE, /* the index of begin() in the content a; that of end() is size(a) more */
    ES_NARROW,     /* a, cut to b bits; -b for a signed type */
};

typedef enum es_relation { ES_IS_ZERO, ES_IS_NOT_ZERO, ES_IS_NOT_NEGATIVE } es_relation;

/* A `low` of INT64_MIN or a `high` of INT64_MAX means that there is no bound. */
typedef struct es_range {
    int64_t low, high;
    int64_t excluded;
    bool excludes;
} es_range;

typedef struct es_constraint {
    const es_term *term; /* exact, with no constant part and a positive first factor */
    es_range range;
} es_constraint;

typedef ES_ARRAY(es_constraint) es_path_condition;

const es_term *es_add(const es_term *left, const es_term *right);
const es_term *es_subtract(const es_term *left, const es_term *right);
const es_term *es_scale(const es_term *value, int64_t factor);
const es_term *es_operation(unsigned op, const es_term *left, const es_term *right);

/* left - right, where pointers into one array differ by their indexes. */
const es_term *es_difference(const es_term *left, const es_term *right);
const es_term *es_relate(es_relation relation, const es_term *value);

/* `left op right` as C++ computes it for operands of `type`, and a conversion between arithmetic types. */
const es_term *es_compute(const es_path_condition *constraints, es_operator op, const es_term *left,
                          const es_term *right, const es_type *type);
const es_term *es_convert(const es_path_condition *constraints, const es_term *value, const es_type *from,
                          const es_type *to);
const es_term *es_typed_constant(int64_t n, const es_type *type);

/* The values of an integer of `width` bits, which is negative for a signed one; and `value` as such an integer. */
es_range es_width_range(int64_t width);
const es_term *es_narrowed(const es_path_condition *constraints, const es_term *value, int64_t width);

/* A simpler value with the same lowest bits, as many as `width` says. */
const es_term *es_modulo(const es_term *value, int64_t width);

/* Whether `value` may be too large for an unsigned integer of so many bits. */
bool es_may_exceed(const es_path_condition *constraints, const es_term *value, unsigned bits);

/* `value` as such an integer holds it: MAYBE_CLOBBERED, with `bits` as its op, if it may wrap around. */
const es_term *es_wrapped(const es_path_condition *constraints, const es_term *value, unsigned bits);

/* `value`, made MAYBE_CLOBBERED unless it is sure not to be negative. */
const es_term *es_as_unsigned(const es_path_condition *constraints, const es_term *value);

/* `constraints` may be NULL. */
es_range es_range_of(const es_path_condition *constraints, const es_term *value);
bool es_is_zero(const es_path_condition *constraints, const es_term *value);
bool es_is_not_zero(const es_path_condition *constraints, const es_term *value);
bool es_is_at_least(const es_path_condition *constraints, const es_term *value, int64_t bound);

/* These add a constraint. They return false when it contradicts the path condition. */
bool es_assume_range(es_arena *arena, es_path_condition *constraints, const es_term *value, es_range range);
bool es_assume(es_arena *arena, es_path_condition *constraints, const es_term *condition, bool holds);

/* The least range that holds both. */
es_range es_range_hull(es_range a, es_range b);
bool es_range_equal(es_range a, es_range b);
bool es_range_is_full(es_range range);

#endif
