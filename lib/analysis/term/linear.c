/* Sums of terms in a normal form, and C++ arithmetic on top of them. */
#include "analysis/term/linear_form.h"
#include "analysis/term/object.h"
#include "analysis/term/rewrite.h"
#include "base/limits.h"

#include <stdlib.h>

/* The unsigned 64-bit constant 2^64 - k, for k up to WINDOW, is kept as INT64_MAX - k. */
static const int64_t WINDOW = (int64_t)1 << 32;

static bool is_huge(const es_term *value)
{
    return value->kind == ES_CONSTANT && value->n >= INT64_MAX - WINDOW && value->n < INT64_MAX;
}

static const es_term *as_bits(const es_term *value)
{
    return is_huge(value) ? es_constant(value->n - INT64_MAX) : value;
}

static void add_atom(es_linear *form, const es_term *atom, int64_t factor)
{
    uint32_t at = 0;

    while (at < form->count && form->atoms[at] != atom && form->atoms[at]->hash < atom->hash)
        at++;
    if (at < form->count && form->atoms[at] == atom) {
        form->is_lost |= __builtin_add_overflow(form->factors[at], factor, &form->factors[at]);
        if (form->factors[at])
            return;
        for (form->count--; at < form->count; at++) {
            form->atoms[at] = form->atoms[at + 1];
            form->factors[at] = form->factors[at + 1];
        }
    } else if (form->count == ES_MOST_ATOMS) {
        form->is_lost = true;
    } else if (factor) {
        for (uint32_t i = form->count++; i > at; i--) {
            form->atoms[i] = form->atoms[i - 1];
            form->factors[i] = form->factors[i - 1];
        }
        form->atoms[at] = atom;
        form->factors[at] = factor;
    }
}

void es_linear_add(es_linear *form, const es_term *value, int64_t factor)
{
    int64_t product;

    if (!es_is_exact(value)) {
        form->is_lost = true;
    } else if (value->kind == ES_CONSTANT) {
        form->is_lost |= __builtin_mul_overflow(value->n, factor, &product) ||
                         __builtin_add_overflow(form->constant, product, &form->constant);
    } else if (value->kind == ES_SUM) {
        form->is_lost |= __builtin_mul_overflow(value->n, factor, &product);
        es_linear_add(form, value->a, product);
        es_linear_add(form, value->b, factor);
    } else if (form->splits_addresses && value->kind == ES_ADDRESS && value->a->kind == ES_PART &&
               es_is_index(value->a->b)) {
        add_atom(form, es_address(es_part(value->a->a, es_constant(0))), factor);
        es_linear_add(form, value->a->b, factor);
    } else {
        add_atom(form, value, factor);
    }
}

const es_term *es_linear_term(const es_linear *form)
{
    if (form->count == 1 && form->factors[0] == 1 && !form->constant)
        return form->atoms[0];
    const es_term *sum = es_constant(form->constant);
    for (uint32_t i = form->count; i > 0; i--)
        sum = es_term_make((es_term){.kind = ES_SUM, .n = form->factors[i - 1], .a = form->atoms[i - 1], .b = sum});
    return sum;
}

/* Writes the end of a container of nodes in terms of its beginning, where a difference has both. */
static void count_from_first_node(es_linear *form)
{
    const es_term *first = NULL;
    int64_t first_factor = 0;
    int64_t end_factor = 0;

    for (uint32_t i = 0; i < form->count; i++) {
        if (form->atoms[i]->kind == ES_OPERATION && form->atoms[i]->op == ES_FIRST_NODE) {
            first = form->atoms[i];
            first_factor = form->factors[i];
        }
        end_factor = form->atoms[i]->kind == ES_END ? form->factors[i] : end_factor;
    }
    if (!first || !end_factor || end_factor != -first_factor)
        return;
    add_atom(form, es_leaf(ES_END, 0), first_factor);
    add_atom(form, first, end_factor);
    es_linear_add(form, es_size(first->a), end_factor);
}

static const es_term *combine(const es_term *left, const es_term *right, int64_t factor, bool splits_addresses)
{
    es_linear form = {.splits_addresses = splits_addresses};

    es_linear_add(&form, left, 1);
    es_linear_add(&form, right, factor);
    if (splits_addresses && !form.is_lost)
        count_from_first_node(&form);
    if (form.is_lost)
        return splits_addresses ? es_any() : es_points_to_either(left, right);
    return es_linear_term(&form);
}

const es_term *es_add(const es_term *left, const es_term *right)
{
    return es_is_constant(right, 0) ? left : combine(left, right, 1, false);
}

const es_term *es_subtract(const es_term *left, const es_term *right)
{
    return es_is_constant(right, 0) ? left : combine(left, right, -1, false);
}

const es_term *es_scale(const es_term *value, int64_t factor)
{
    return factor == 1 ? value : combine(es_constant(0), value, factor, false);
}

const es_term *es_difference(const es_term *left, const es_term *right)
{
    if (es_is_constant(right, 0) && left->kind != ES_SUM)
        return left;
    const es_term *known = es_memo_get(ES_MEMO_DIFFERENCE, left, right);
    return known ? known : es_memo_put(ES_MEMO_DIFFERENCE, left, right, combine(left, right, -1, true));
}

/* Folds only where the width and signedness of the operands cannot matter. */
static const es_term *constant_fold(unsigned op, int64_t a, int64_t b)
{
    if (op == ES_AND)
        return a >= 0 || b >= 0 ? es_constant(a & b) : NULL;
    if (a < 0 || b < 0 || a > INT32_MAX || b > INT32_MAX)
        return NULL;
    switch (op) {
    case ES_DIVIDE:
        return b ? es_constant(a / b) : NULL;
    case ES_REMAINDER:
        return b ? es_constant(a % b) : NULL;
    case ES_OR:
        return es_constant(a | b);
    case ES_XOR:
        return es_constant(a ^ b);
    case ES_SHIFT_LEFT:
        return b < 31 && a << b <= INT32_MAX ? es_constant(a << b) : NULL;
    case ES_SHIFT_RIGHT:
        return b < 31 ? es_constant(a >> b) : NULL;
    default:
        return NULL;
    }
}

const es_term *es_operation(unsigned op, const es_term *left, const es_term *right)
{
    if (op == ES_TO_POINTER)
        return es_to_pointer(left);
    if (op == ES_MULTIPLY && left->kind == ES_CONSTANT)
        return es_scale(right, left->n);
    if (op == ES_MULTIPLY && right->kind == ES_CONSTANT)
        return es_scale(left, right->n);
    if (left->kind == ES_CONSTANT && right->kind == ES_CONSTANT && constant_fold(op, left->n, right->n))
        return constant_fold(op, left->n, right->n);
    if (op == ES_XOR && left->kind == ES_OPERATION && left->op == ES_XOR && left->b == right && es_is_exact(right))
        return left->a;
    if ((left->flags | right->flags) & ES_INEXACT || left->size + right->size > ES_LARGEST_OPERATION)
        return es_points_to_either(left, right);
    return es_term_make((es_term){.kind = ES_OPERATION, .op = (uint8_t)op, .a = left, .b = right});
}

es_range es_width_range(int64_t width)
{
    if (width <= -63 || width >= 63)
        return (es_range){width < 0 ? INT64_MIN : 0, INT64_MAX, 0, false};
    int64_t limit = (int64_t)1 << (width < 0 ? -width - 1 : width);
    return (es_range){width < 0 ? -limit : 0, limit - 1, 0, false};
}

const es_term *es_narrowed(const es_path_condition *constraints, const es_term *value, int64_t width)
{
    es_range room = es_width_range(width);
    es_range range = es_range_of(constraints, value);

    if (value->kind == ES_CONSTANT)
        return es_typed_constant(
            as_bits(value)->n,
            &(es_type){.kind = ES_TYPE_INTEGER, .bits = (uint16_t)llabs(width), .is_signed = width < 0});
    /* An address in an integer is a handle. */
    if (value->kind == ES_ADDRESS || (range.low >= room.low && range.high <= room.high))
        return value;
    return es_operation(ES_NARROW, value, es_constant(width));
}

const es_term *es_modulo(const es_term *value, int64_t width)
{
    if (value->kind == ES_SUM)
        return es_add(es_scale(es_modulo(value->a, width), value->n), es_modulo(value->b, width));
    bool is_needless = value->kind == ES_OPERATION && value->op == ES_NARROW && llabs(value->b->n) >= llabs(width);
    return is_needless ? es_modulo(value->a, width) : value;
}

const es_term *es_relate(es_relation relation, const es_term *value)
{
    es_range range = es_range_of(NULL, value);

    if (relation == ES_IS_NOT_NEGATIVE) {
        if (range.low >= 0 || range.high < 0)
            return es_constant(range.low >= 0);
    } else if (es_is_zero(NULL, value) || es_is_not_zero(NULL, value)) {
        return es_constant(es_is_zero(NULL, value) == (relation == ES_IS_ZERO));
    } else if (value->flags & ES_BOOLEAN && relation == ES_IS_NOT_ZERO) {
        return value;
    } else if (value->kind == ES_COMPARISON) {
        if (value->op == ES_IS_NOT_NEGATIVE)
            return es_relate(ES_IS_NOT_NEGATIVE, es_subtract(es_constant(-1), value->a));
        return es_relate(value->op == ES_IS_ZERO ? ES_IS_NOT_ZERO : ES_IS_ZERO, value->a);
    }
    if (!es_is_exact(value) || value->size > 4 * ES_LARGEST_OPERATION)
        return es_any();
    return es_term_make((es_term){.kind = ES_COMPARISON, .op = (uint8_t)relation, .a = value, .flags = ES_BOOLEAN});
}

const es_term *es_as_unsigned(const es_path_condition *constraints, const es_term *value)
{
    return es_is_at_least(constraints, value, 0) ? value : es_maybe_clobbered(0, value);
}

bool es_may_exceed(const es_path_condition *constraints, const es_term *value, unsigned bits)
{
    double largest = bits < 63 ? (double)(((uint64_t)1 << bits) - 1) : 0x1p63;
    es_linear form = {.count = 0};
    int64_t high = es_range_of(constraints, value).high;

    if (high != INT64_MAX)
        return (double)high > largest;
    es_linear_add(&form, value, 1);
    double most = (double)form.constant;
    for (uint32_t i = 0; i < form.count; i++) {
        const es_term *atom = es_unclobbered(form.atoms[i]);
        double bound = atom->kind == ES_SIZE || atom->kind == ES_ITERATIONS
                           ? (double)((uint64_t)1 << ES_COUNT_BITS)
                           : (double)es_range_of(constraints, form.atoms[i]).high;

        most += form.factors[i] > 0 ? (double)form.factors[i] * bound : 0;
    }
    return form.is_lost || most >= largest;
}

/* Whether a sum is at most one of its terms, which is a value of the sum's type. */
static bool only_subtracts(const es_term *sum)
{
    int64_t added = 0;

    for (; sum->kind == ES_SUM; sum = sum->b)
        added += sum->n > 0 ? (sum->n == 1 ? 1 : 2) : !es_is_at_least(NULL, sum->a, 0);
    return added <= 1 && sum->n <= 0;
}

static bool may_wrap(const es_path_condition *constraints, const es_term *value, unsigned bits)
{
    return value->kind == ES_SUM && !only_subtracts(value) && es_may_exceed(constraints, value, bits);
}

const es_term *es_wrapped(const es_path_condition *constraints, const es_term *value, unsigned bits)
{
    if (value->kind == ES_CONSTANT)
        return es_typed_constant(value->n, &(es_type){.kind = ES_TYPE_INTEGER, .bits = (uint16_t)bits});
    if (!may_wrap(constraints, value, bits))
        return value;
    return es_term_make(
        (es_term){.kind = ES_MAYBE_CLOBBERED, .op = (uint8_t)bits, .a = value, .flags = ES_HAS_MAYBE_CLOBBERED});
}

static bool is_unsigned(const es_type *type)
{
    return type && (type->kind == ES_TYPE_INTEGER || type->kind == ES_TYPE_ENUM) && !type->is_signed;
}

const es_term *es_typed_constant(int64_t n, const es_type *type)
{
    if (!type || (type->kind != ES_TYPE_INTEGER && type->kind != ES_TYPE_ENUM) || !type->bits)
        return es_constant(n);
    if (type->bits < 64) {
        int64_t modulus = (int64_t)1 << type->bits;

        n &= modulus - 1;
        return es_constant(type->is_signed && n >= modulus / 2 ? n - modulus : n);
    }
    if (n >= INT64_MAX - WINDOW || (!type->is_signed && n < -WINDOW))
        return es_any();
    return es_constant(n < 0 && !type->is_signed ? INT64_MAX + n : n);
}

static const es_term *compare_integers(es_operator op, const es_term *left, const es_term *right)
{
    if (op == ES_EQUAL || op == ES_NOT_EQUAL)
        return es_relate(op == ES_EQUAL ? ES_IS_ZERO : ES_IS_NOT_ZERO, es_difference(left, right));
    const es_term *excess =
        op == ES_LESS || op == ES_LESS_EQUAL ? es_difference(right, left) : es_difference(left, right);
    return es_relate(ES_IS_NOT_NEGATIVE, op == ES_LESS || op == ES_GREATER ? es_add(excess, es_constant(-1)) : excess);
}

/* One side of a comparison between unsigned integers. A sum that is at most the `other` side has not wrapped around. */
static const es_term *as_compared(const es_path_condition *constraints, const es_term *value, const es_term *other,
                                  unsigned bits)
{
    if (value->kind != ES_SUM || (other->kind != ES_SUM && es_is_at_least(constraints, es_subtract(other, value), 0)))
        return value;
    return es_wrapped(constraints, value, bits);
}

static const es_term *compare(const es_path_condition *constraints, es_operator op, const es_term *left,
                              const es_term *right, const es_type *type)
{
    if (!is_unsigned(type))
        return compare_integers(op, left, right);
    bool is_edge =
        (left->kind == ES_CONSTANT && left->n > INT32_MAX) || (right->kind == ES_CONSTANT && right->n > INT32_MAX);
    if ((op != ES_EQUAL && op != ES_NOT_EQUAL) || is_edge) {
        left = es_as_unsigned(constraints, left);
        right = es_as_unsigned(constraints, right);
    } else if (es_subtract(left, right)->kind == ES_CONSTANT) {
        return compare_integers(op, left, right); /* both wrap alike */
    }
    return compare_integers(op, as_compared(constraints, left, right, type->bits),
                            as_compared(constraints, right, left, type->bits));
}

const es_term *es_compute(const es_path_condition *constraints, es_operator op, const es_term *left,
                          const es_term *right, const es_type *type)
{
    const es_term *result;

    if (type && type->kind == ES_TYPE_FLOAT)
        return es_any();
    if (op == ES_EQUAL || op == ES_NOT_EQUAL || op == ES_LESS || op == ES_LESS_EQUAL || op == ES_GREATER ||
        op == ES_GREATER_EQUAL)
        return compare(constraints, op, left, right, type);
    if (op == ES_SUBTRACT && type && type->kind == ES_TYPE_POINTER)
        return es_difference(left, right);
    left = as_bits(left);
    right = as_bits(right);
    if ((op == ES_AND || op == ES_OR || op == ES_XOR) && left->kind == ES_CONSTANT && right->kind == ES_CONSTANT)
        result = es_constant(op == ES_AND ? left->n & right->n : op == ES_OR ? left->n | right->n : left->n ^ right->n);
    else if (op == ES_ADD || op == ES_SUBTRACT)
        result = op == ES_ADD ? es_add(left, right) : es_subtract(left, right);
    else
        result = es_operation(op, left, right);
    return result->kind == ES_CONSTANT ? es_typed_constant(result->n, type) : result;
}

const es_term *es_convert(const es_path_condition *constraints, const es_term *value, const es_type *from,
                          const es_type *to)
{
    if (!from || !to)
        return es_points_to(value);
    if (to->kind == ES_TYPE_FLOAT || from->kind == ES_TYPE_FLOAT)
        return es_any();
    if (to->kind == ES_TYPE_BOOL)
        return es_relate(ES_IS_NOT_ZERO, value);
    if (to->kind == ES_TYPE_POINTER)
        return es_to_pointer(value);
    if (value->kind == ES_CONSTANT)
        return es_typed_constant(as_bits(value)->n, to);
    if (from->kind == ES_TYPE_POINTER || from->kind == ES_TYPE_BOOL || value->kind == ES_ADDRESS)
        return value;
    if (to->bits < from->bits)
        return es_narrowed(constraints, value, to->is_signed ? -to->bits : to->bits);
    if (from->is_signed == to->is_signed && (to->bits == from->bits || (to->is_signed && from->bits >= 32)))
        return value;
    /* A sum stands for its value in the old type only if it has not wrapped around there. */
    if (value->kind == ES_SUM && from->is_signed && from->bits < 32)
        value = es_narrowed(constraints, value, -from->bits);
    if (value->kind == ES_SUM && !from->is_signed && to->bits > from->bits &&
        (may_wrap(constraints, value, from->bits) || !es_is_at_least(constraints, value, 0)))
        return es_narrowed(constraints, value, from->bits);
    if (!to->is_signed || !from->is_signed)
        value = es_as_unsigned(constraints, value);
    bool may_turn_negative =
        !from->is_signed && to->bits == from->bits && es_may_exceed(constraints, value, to->bits - 1U);
    return may_turn_negative ? es_maybe_clobbered(0, value) : value;
}
