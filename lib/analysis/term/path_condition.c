/* The path condition: a range for each of a few sums. A query combines at most one constraint about a sum with the
 * ranges of single terms, which is enough for flags, counters and loop bounds. */
#include "analysis/term/linear_form.h"
#include "analysis/term/pointer.h"
#include "base/limits.h"

static const es_range FULL = {INT64_MIN, INT64_MAX, 0, false};

static bool is_bound(int64_t n)
{
    return n != INT64_MIN && n != INT64_MAX;
}

/* sum + factor * bound, or `none`. */
static int64_t accumulate(int64_t sum, int64_t bound, int64_t factor, int64_t none)
{
    int64_t product;

    if (!is_bound(sum) || !is_bound(bound) || __builtin_mul_overflow(bound, factor, &product) ||
        __builtin_add_overflow(sum, product, &sum) || !is_bound(sum))
        return none;
    return sum;
}

/* The range of factor * x + constant. */
static es_range transformed(es_range x, int64_t factor, int64_t constant)
{
    es_range out = {accumulate(constant, factor > 0 ? x.low : x.high, factor, INT64_MIN),
                    accumulate(constant, factor > 0 ? x.high : x.low, factor, INT64_MAX),
                    accumulate(constant, x.excluded, factor, INT64_MAX), x.excludes};

    out.excludes &= is_bound(out.excluded);
    return out;
}

/* The range of x, where `multiple` is that of factor * x. The factor is positive. */
static es_range divided(es_range multiple, int64_t factor)
{
    int64_t low = multiple.low, high = multiple.high;

    return (es_range){is_bound(low) ? low / factor + (low % factor > 0) : low,
                      is_bound(high) ? high / factor - (high % factor < 0) : high, multiple.excluded / factor,
                      multiple.excludes && multiple.excluded % factor == 0};
}

static bool leaves_out(es_range range, int64_t n)
{
    return n < range.low || n > range.high || (range.excludes && range.excluded == n);
}

static es_range meet(es_range a, es_range b)
{
    es_range out = {a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high, 0, false};

    for (int round = 0; round < 2; round++) {
        if (is_bound(out.low) && out.low <= out.high && (leaves_out(a, out.low) || leaves_out(b, out.low)))
            out.low++;
        if (is_bound(out.high) && out.low <= out.high && (leaves_out(a, out.high) || leaves_out(b, out.high)))
            out.high--;
    }
    if (a.excludes && !leaves_out(out, a.excluded))
        return (es_range){out.low, out.high, a.excluded, true};
    if (b.excludes && !leaves_out(out, b.excluded))
        return (es_range){out.low, out.high, b.excluded, true};
    return out;
}

es_range es_range_hull(es_range a, es_range b)
{
    es_range out = {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high, 0, false};
    const int64_t candidates[] = {a.excludes ? a.excluded : 0, b.excludes ? b.excluded : 0};

    for (size_t i = 0; i < ES_COUNT(candidates); i++)
        if (leaves_out(a, candidates[i]) && leaves_out(b, candidates[i]) && !leaves_out(out, candidates[i]))
            return (es_range){out.low, out.high, candidates[i], true};
    return out;
}

bool es_range_equal(es_range a, es_range b)
{
    return a.low == b.low && a.high == b.high && a.excludes == b.excludes && (!a.excludes || a.excluded == b.excluded);
}

bool es_range_is_full(es_range range)
{
    return es_range_equal(range, FULL);
}

static es_range atom_range(const es_path_condition *constraints, const es_term *atom)
{
    es_range range = FULL;

    if (atom->flags & (ES_BOOLEAN | ES_NONNEGATIVE))
        range.low = 0;
    if (atom->flags & ES_BOOLEAN)
        range.high = 1;
    if (atom->flags & ES_NONNULL)
        range.low = 1;
    if (atom->kind == ES_SIZE)
        range.high = (int64_t)1 << ES_COUNT_BITS;
    if (atom->kind == ES_OPERATION && atom->op == ES_NARROW)
        range = es_width_range(atom->b->n);
    if (atom->kind == ES_OPERATION && atom->b->kind == ES_CONSTANT && atom->b->n > 0 && atom->b->n <= INT32_MAX) {
        if (atom->op == ES_AND)
            range = (es_range){0, atom->b->n, 0, false};
        else if (atom->op == ES_REMAINDER)
            range = (es_range){1 - atom->b->n, atom->b->n - 1, 0, false};
    }
    if (!constraints)
        return range;
    if (atom->kind == ES_COMPARISON) {
        bool holds = atom->op == ES_IS_ZERO       ? es_is_zero(constraints, atom->a)
                     : atom->op == ES_IS_NOT_ZERO ? es_is_not_zero(constraints, atom->a)
                                                  : es_is_at_least(constraints, atom->a, 0);
        bool fails = atom->op == ES_IS_ZERO       ? es_is_not_zero(constraints, atom->a)
                     : atom->op == ES_IS_NOT_ZERO ? es_is_zero(constraints, atom->a)
                                                  : es_range_of(constraints, atom->a).high < 0;

        range = (es_range){holds, !fails, 0, false};
    }
    ES_EACH(constraint, constraints)
        if (constraint->term == atom)
            return meet(range, constraint->range);
    return range;
}

static es_range sum_range(const es_path_condition *constraints, const es_linear *form, es_range start)
{
    for (uint32_t i = 0; i < form->count; i++) {
        es_range part = transformed(atom_range(constraints, form->atoms[i]), form->factors[i], 0);

        if (start.low == start.high)
            start = transformed(part, 1, start.low);
        else
            start = (es_range){accumulate(start.low, part.low, 1, INT64_MIN),
                               accumulate(start.high, part.high, 1, INT64_MAX), 0, false};
    }
    return start;
}

static bool is_new_object(const es_term *atom)
{
    return atom->kind == ES_ADDRESS && (es_root(atom->a)->kind == ES_LOCAL || es_root(atom->a)->kind == ES_FRESH);
}

static bool are_distinct(const es_term *a, const es_term *b)
{
    if (a->kind == b->kind && (a->kind == ES_CODE || a->kind == ES_TYPE_TAG))
        return true;
    if (a->kind == ES_ADDRESS && b->kind == ES_ADDRESS && es_root(a->a)->kind != ES_POINTEE &&
        es_root(b->a)->kind != ES_POINTEE)
        return es_root(a->a) != es_root(b->a);
    return is_new_object(a) && !(b->flags & (ES_HAS_SYMBOL | ES_HAS_LOCAL | ES_HAS_FRESH));
}

/* Whether the expression is the difference of two values that cannot be equal. */
static bool is_never_zero(const es_linear *form)
{
    for (uint32_t i = 0; i < form->count; i++)
        if (form->atoms[i]->kind == ES_END) {
            /* end() differs from an iterator to a key, but only if both belong to one container, whose address has then
             * cancelled out. */
            for (uint32_t j = 0; j < form->count; j++)
                if (form->atoms[j]->kind == ES_ADDRESS && form->factors[j] == form->factors[i])
                    return false;
            return true;
        }
    return form->count == 2 && !form->constant && form->factors[0] == -form->factors[1] &&
           (are_distinct(form->atoms[0], form->atoms[1]) || are_distinct(form->atoms[1], form->atoms[0]));
}

static int64_t factor_of(const es_linear *form, const es_term *atom)
{
    for (uint32_t i = 0; i < form->count; i++)
        if (form->atoms[i] == atom)
            return form->factors[i];
    return 0;
}

/* The range of `form`, read as `factor` times a constrained sum, plus the rest. */
static es_range range_through(const es_path_condition *constraints, const es_linear *form,
                              const es_constraint *constraint, int64_t factor)
{
    es_linear rest = *form;

    es_linear_add(&rest, constraint->term, -factor);
    /* Finding the range of a comparison consults the constraints again, which would recurse forever. */
    for (uint32_t i = 0; i < rest.count; i++)
        rest.is_lost |= rest.atoms[i]->kind == ES_COMPARISON && !factor_of(form, rest.atoms[i]);
    return rest.is_lost ? FULL : sum_range(constraints, &rest, transformed(constraint->range, factor, rest.constant));
}

static es_range form_range(const es_path_condition *constraints, const es_linear *form)
{
    if (form->is_lost)
        return FULL;
    es_range range = sum_range(constraints, form, (es_range){form->constant, form->constant, 0, false});
    if (is_never_zero(form))
        range = meet((es_range){INT64_MIN, INT64_MAX, 0, true}, range);
    if (!constraints || range.low == range.high)
        return range;
    ES_EACH(constraint, constraints) {
        int64_t tried = 0;

        for (const es_term *sum = constraint->term; sum->kind == ES_SUM; sum = sum->b) {
            int64_t factor = sum->n == -1 ? -factor_of(form, sum->a) : factor_of(form, sum->a) / sum->n;

            if (factor && factor != tried && factor != INT64_MIN)
                range = meet(range, range_through(constraints, form, constraint, tried = factor));
        }
    }
    return range;
}

/* Narrowing a number that is not too low never makes it larger. Gives `form` with the first such atom as it was before,
 * and returns that atom's factor; 0 if there is none. */
static int64_t widen_narrowed(const es_linear *form, es_linear *out)
{
    for (uint32_t i = 0; i < form->count; i++) {
        const es_term *atom = form->atoms[i];

        if (atom->kind == ES_OPERATION && atom->op == ES_NARROW && form->factors[i] != INT64_MIN &&
            es_is_at_least(NULL, atom->a, es_width_range(atom->b->n).low)) {
            *out = *form;
            es_linear_add(out, atom, -form->factors[i]);
            es_linear_add(out, atom->a, form->factors[i]);
            return out->is_lost ? 0 : form->factors[i];
        }
    }
    return 0;
}

static es_range one_side(es_range range, bool is_lower)
{
    return (es_range){is_lower ? range.low : INT64_MIN, is_lower ? INT64_MAX : range.high, 0, false};
}

es_range es_range_of(const es_path_condition *constraints, const es_term *value)
{
    es_linear form = {.count = 0};

    if (value->kind == ES_CONSTANT)
        return (es_range){value->n, value->n, 0, false};
    if (value->flags & ES_NONNULL)
        return (es_range){1, INT64_MAX, 0, false};
    es_linear_add(&form, value, 1);
    es_range range = form_range(constraints, &form);
    es_linear wide;
    int64_t factor = form.is_lost ? 0 : widen_narrowed(&form, &wide);
    return factor ? meet(range, one_side(form_range(constraints, &wide), factor < 0)) : range;
}

bool es_is_zero(const es_path_condition *constraints, const es_term *value)
{
    es_range range = es_range_of(constraints, value);

    return range.low == 0 && range.high == 0;
}

bool es_is_not_zero(const es_path_condition *constraints, const es_term *value)
{
    return leaves_out(es_range_of(constraints, value), 0);
}

bool es_is_at_least(const es_path_condition *constraints, const es_term *value, int64_t bound)
{
    return es_range_of(constraints, value).low >= bound;
}

static bool assume_comparison(es_arena *arena, es_path_condition *constraints, const es_term *comparison, bool holds)
{
    if (comparison->op != ES_IS_NOT_NEGATIVE)
        return es_assume(arena, constraints, comparison->a, holds == (comparison->op == ES_IS_NOT_ZERO));
    return es_assume_range(arena, constraints, comparison->a,
                           holds ? (es_range){0, INT64_MAX, 0, false} : (es_range){INT64_MIN, -1, 0, false});
}

static void record(es_arena *arena, es_path_condition *constraints, const es_term *term, es_range range)
{
    ES_EACH(constraint, constraints) {
        if (constraint->term == term) {
            constraint->range = meet(range, constraint->range);
            return;
        }
    }
    if (constraints->count == ES_MOST_PATH_CONSTRAINTS)
        memmove(constraints->items, constraints->items + 1, --constraints->count * sizeof *constraints->items);
    ES_PUSH(arena, constraints, (es_constraint){term, range});
}

/* A bound of a capacity holds for the size too, and must outlast the capacity's own constraints. */
static void bound_smaller_sizes(es_arena *arena, es_path_condition *constraints, const es_term *size)
{
    for (uint32_t i = 0; i < constraints->count; i++) {
        es_linear pair = {.count = 0};

        es_linear_add(&pair, constraints->items[i].term, 1);
        const es_term *other = pair.count == 2 && factor_of(&pair, size) ? pair.atoms[pair.atoms[0] == size] : NULL;

        if (other && other->kind == ES_SIZE &&
            es_range_of(constraints, other).high < atom_range(constraints, other).high)
            record(arena, constraints, other, es_range_of(constraints, other));
    }
}

bool es_assume_range(es_arena *arena, es_path_condition *constraints, const es_term *value, es_range range)
{
    es_range known = es_range_of(constraints, value);
    es_range both = meet(range, known);
    es_linear form = {.count = 0};

    if (both.low > both.high)
        return false;
    if (value->kind == ES_COMPARISON && both.low == both.high)
        return assume_comparison(arena, constraints, value, both.low);
    es_linear_add(&form, value, 1);
    if (form.is_lost || !form.count || es_range_equal(both, known) || form.constant == INT64_MIN)
        return true;
    es_linear wide;
    int64_t factor = widen_narrowed(&form, &wide);
    if (factor) {
        es_range implied = one_side(both, factor > 0);

        implied.excludes = value->kind == ES_OPERATION && leaves_out(both, 0);
        if (!es_assume_range(arena, constraints, es_linear_term(&wide), implied))
            return false;
    }
    int64_t sign = form.factors[0] > 0 ? 1 : -1;
    both = transformed(both, sign, -sign * form.constant);
    form.constant = 0;
    int64_t magnitude = sign * form.factors[0];
    if (form.count == 1 && magnitude > 1)
        return es_assume_range(arena, constraints, form.atoms[0], divided(both, magnitude));
    record(arena, constraints, es_scale(es_linear_term(&form), sign), both);
    if (form.count == 1 && form.atoms[0]->kind == ES_SIZE && form.atoms[0]->a->kind == ES_SYMBOL)
        bound_smaller_sizes(arena, constraints, form.atoms[0]);
    return true;
}

bool es_assume(es_arena *arena, es_path_condition *constraints, const es_term *condition, bool holds)
{
    return es_assume_range(arena, constraints, condition,
                           holds ? (es_range){INT64_MIN, INT64_MAX, 0, true} : (es_range){0, 0, 0, false});
}
