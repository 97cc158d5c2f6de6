/* Proves that a container has moved to a new block with all its elements, and finds the changes that this took. */
#include "analysis/query/hierarchy.h"
#include "analysis/query/layout.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/state/ranges.h"
#include "analysis/verdict/capacity.h"
#include "base/limits.h"

typedef struct moving {
    es_keeping *k;
    const es_path_condition *constraints;
    const es_term *from, *to; /* the first element, before and now */
    const es_cell *block;     /* the new one */
    const es_carried *carried;
    bool is_empty;
    uint32_t capacities; /* the places found to hold the capacity */
    int64_t unit;        /* how much of the block's extent each element of that capacity takes */
} moving;

static bool are_equal(const moving *m, const es_term *a, const es_term *b)
{
    return es_is_exact(a) && es_is_exact(b) && es_is_zero(m->constraints, es_unclobbered(es_difference(a, b)));
}

/* ---- The members ---- */

/* The factor of the first atom of `amount` in `whole`, relative to that in `amount`. */
static int64_t factor_between(const es_term *amount, const es_term *whole)
{
    const es_term *atom = amount->kind == ES_SUM ? amount->a : amount;
    int64_t factor = whole == atom;

    for (const es_term *sum = whole; sum->kind == ES_SUM; sum = sum->b)
        if (sum->a == atom)
            factor = sum->n;
    return factor / (amount->kind == ES_SUM ? amount->n : 1);
}

/* Whether `extent` is `amount` times `unit`, with nothing more than a header or a terminator. */
static bool is_extent_for(const moving *m, const es_term *extent, const es_term *amount, int64_t unit)
{
    const es_term *rest = unit > 0 ? es_subtract(extent, es_scale(amount, unit)) : es_any();
    int64_t most = !es_is_constant(m->to->b, 0)               ? ES_LARGEST_BLOCK_HEADER
                   : are_equal(m, amount, m->k->before.count) ? 0
                                                              : unit;

    return rest->kind == ES_CONSTANT && rest->n >= 0 && rest->n <= most && !es_is_constant(amount, 0);
}

/* How much of `extent` each of `amount` elements takes, in bytes or in elements; 0 when the two do not match. */
static int64_t unit_of(const moving *m, const es_term *extent, const es_term *amount)
{
    int64_t size = es_size_in_bytes(m->k->run->analysis, m->k->before.element);
    bool are_constant = amount->kind == ES_CONSTANT && extent->kind == ES_CONSTANT && amount->n > 0;
    const int64_t units[] = {size, 1,
                             !are_constant ? factor_between(amount, extent)
                             : size        ? 0
                                           : extent->n / amount->n};

    for (size_t i = 0; i < ES_COUNT(units); i++)
        if (is_extent_for(m, extent, amount, units[i]))
            return units[i];
    return 0;
}

static const es_term *unnarrowed(const es_term *value)
{
    value = es_unclobbered(value);
    return value->kind == ES_OPERATION && value->op == ES_NARROW ? value->a : value;
}

/* Whether `amount` is the number of elements that the new block was asked for with. */
static bool take_as_capacity(moving *m, const es_term *amount)
{
    const es_term *extent = es_block_mark(m->block, ES_SLOT_EXTENT);
    int64_t factor = 0;

    if (extent && es_is_exact(extent) && es_is_exact(amount)) {
        factor = unit_of(m, es_unclobbered(extent), es_unclobbered(amount));
        factor = factor ? factor : unit_of(m, es_unclobbered(extent), unnarrowed(amount));
    }
    m->capacities += factor > 0;
    m->unit = factor > 0 ? factor : m->unit;
    return factor > 0;
}

/* Whether the accessors find the new block only through this member. */
static bool is_way_to_block(const moving *m, const es_term *member)
{
    es_keeping *k = m->k;
    es_state *reset = es_state_copy(k->run->arena, k->state);

    es_poke(k->run->arena, reset, member, es_initial(member), false);
    es_elements_views views = es_views_of(k->run, reset, k->container);
    ES_EACH(view, &views)
        if (view->first == k->now.first)
            return false;
    return views.count > 0;
}

/* A pointer into the new block: to the same element as before, to the block itself, or to the end of the capacity. */
static bool is_moved_pointer(moving *m, es_change change)
{
    const es_term *target = es_deref(change.value);
    const es_term *offset = es_difference(change.value, m->k->now.first);

    if (!es_is_element(target) || target->a != m->block->root)
        return false;
    return are_equal(m, offset, es_difference(es_initial(change.place), m->k->before.first)) ||
           (es_is_constant(target->b, 0) ? is_way_to_block(m, change.place) : take_as_capacity(m, offset));
}

/* A flag that says where the elements are, as for a small buffer. */
static bool is_storage_tag(const moving *m, es_change change)
{
    const es_type *type = es_declared_type(m->k->run, change.place);

    return type && (type->kind == ES_TYPE_BOOL || type->kind == ES_TYPE_ENUM) && is_way_to_block(m, change.place);
}

static bool is_layout_member(moving *m, es_change change)
{
    if (!es_is_within(change.place, m->k->container.place) || !es_is_exact(change.place))
        return false;
    if (es_unclobbered(change.value)->kind == ES_ADDRESS)
        return is_moved_pointer(m, change);
    return is_storage_tag(m, change) || (!(change.place->flags & ES_BOOLEAN) && take_as_capacity(m, change.value));
}

/* A header before the elements must say what the old one did, the capacity aside. */
static bool keeps_header(moving *m)
{
    es_run *run = m->k->run;
    const es_term *old = es_part(m->from->a, es_constant(0));
    const es_type *header = es_declared_type(run, old);

    if (es_is_constant(m->to->b, 0))
        return m->from->b->kind != ES_CONSTANT || !m->from->b->n;
    if (m->from->a->kind != ES_POINTEE || m->from->b != m->to->b || !header || header->kind != ES_TYPE_CLASS ||
        header->bases.count || header == m->k->before.element || !es_is_constant(m->to->b, 1))
        return false;
    ES_EACH(field, &header->fields) {
        const es_term *slot = es_field_slot(run->analysis, field->key);
        const es_term *value = es_peek(m->k->state, es_part(es_part(m->to->a, es_constant(0)), slot));

        if (!are_equal(m, value, es_initial(es_part(old, slot))) && !take_as_capacity(m, value))
            return false;
    }
    return true;
}

/* Whether a normal return goes on to aim another pointer at the new block. That one still points into the old. */
static bool leaves_pointer_behind(const moving *m)
{
    ES_EACH(returned, m->k->returns) {
        ES_EACH(write, &(*returned)->writes) {
            const es_term *value = es_unclobbered(es_peek(*returned, write->place));

            if (es_is_observable(write->place) && es_term_contains(value, m->block->root) &&
                !es_term_contains(es_peek(m->k->state, write->place), m->block->root))
                return true;
        }
    }
    return false;
}

/* ---- The elements ---- */

static bool covers_elements(const moving *m, const es_carried *carried)
{
    const es_keeping *k = m->k;
    const es_type *element = k->before.element;
    int64_t size = carried->type ? 1 : es_size_in_bytes(k->run->analysis, element);

    /* No element is larger than the room that is allocated for it. */
    if (!carried->type && m->unit > 1 && m->unit > size)
        size = m->unit;
    return size && carried->to == m->to && carried->from == m->from && element &&
           (!carried->type || carried->type == element->key) &&
           es_is_at_least(m->constraints, es_difference(carried->count, es_scale(k->before.count, size)), 0) &&
           (!carried->limit || es_is_beyond_use(k, m->to->a, carried->limit));
}

static bool has_written_beyond(const moving *m)
{
    const es_keeping *k = m->k;
    const es_slice *written = es_written_in(k->state, m->to->a);

    if (m->carried && m->carried->limit)
        return true;
    return written && !es_is_ordered(k->state, written->high, es_add(m->to->b, k->before.count)) &&
           !(m->carried && written->high == es_add(m->to->b, m->carried->count));
}

static const es_term *built_in(const moving *m, const es_term *element)
{
    return es_count_since_entry(m->k->state, es_part(es_root(element), es_builtin(ES_SLOT_BUILT)));
}

/* Whether just the old elements have been destroyed and just the new ones built; or none, if their bytes have moved or
 * the block holds an array of objects throughout. */
static bool balances_objects(const moving *m)
{
    const es_term *built = built_in(m, m->to);
    const es_term *destroyed = es_scale(built_in(m, m->from), -1);
    const es_term *count = m->k->before.count;

    /* Nothing lies behind a null pointer. */
    if (es_is_zero(m->constraints, m->k->before.first))
        return are_equal(m, built, es_constant(0)) || are_equal(m, built, count);
    if (are_equal(m, built, es_constant(0)) && are_equal(m, destroyed, es_constant(0)))
        return true;
    if (m->carried && m->carried->is_bitwise)
        return false;
    /* To copy or destroy more objects than there are is undefined, so a loop's bound need only hold from one side. */
    return (are_equal(m, built, count) || (m->carried && are_equal(m, built, m->carried->count))) &&
           es_is_exact(destroyed) && es_is_at_least(m->constraints, es_difference(destroyed, count), 0);
}

/* Whether the writes to the new block are to spare elements, and not to something else that it holds after them. */
static bool stays_among_elements(const moving *m)
{
    const es_slice *written = es_written_in(m->k->state, m->to->a);

    return m->unit == 1 || m->unit == es_size_in_bytes(m->k->run->analysis, m->k->before.element) ||
           (m->carried && m->carried->limit) || (written && es_is_exact(written->high));
}

static bool keeps_elements(moving *m)
{
    ES_EACH(carried, &m->k->state->carried) {
        /* If more than the elements is carried over, the block holds more than they. */
        if (covers_elements(m, carried))
            m->carried = carried;
        else if (carried->to->a == m->to->a && carried->from->a == m->from->a && !m->is_empty)
            return false;
    }
    if ((!m->carried && !m->is_empty) || !balances_objects(m))
        return false;
    return !has_written_beyond(m) || (stays_among_elements(m) && es_is_rest_unused(m->k));
}

/* ---- The old storage ---- */

static bool passes_destructor(const moving *m, const es_trace *trace)
{
    es_name destructor = m->k->before.element->destructor;

    for (; trace; trace = trace->inner) {
        const es_function *callee = es_callee_at(m->k->run->analysis, trace);

        if (trace->function->key == destructor || (callee && callee->key == destructor))
            return true;
    }
    return false;
}

static bool is_release_behind_elements(const moving *m, const es_term *place)
{
    return es_is_block_life(place) && place->a != m->from->a && es_term_contains(place->a, m->from->a);
}

/* What the destructors of the old elements free goes with them. The new ones have taken it over, or have copies. */
static bool is_released_with_elements(const moving *m, const es_term *place)
{
    const es_type *element = m->k->before.element;
    bool is_seen = false;

    if (!is_release_behind_elements(m, place) || !element || !element->destructor ||
        (m->carried && m->carried->is_bitwise))
        return false;
    ES_EACH(write, &m->k->state->writes) {
        if (!is_release_behind_elements(m, write->place))
            continue;
        if (!passes_destructor(m, write->trace))
            return false;
        is_seen = true;
    }
    return is_seen;
}

static bool is_old_block_freed(const moving *m)
{
    return m->from->a->kind == ES_POINTEE &&
           es_is_constant(es_peek(m->k->state, es_block_life(m->from->a)), ES_LIFE_ENDED);
}

static bool is_in_old_storage(const moving *m, const es_term *place)
{
    if (!es_is_within(place, m->from->a))
        return is_released_with_elements(m, place);
    if (is_old_block_freed(m) || es_is_within(m->from, m->k->container.place))
        return true;
    /* Storage that stays may be another's, who can see no objects that have been destroyed. */
    return !es_is_block_life(place) && !es_is_constant(built_in(m, m->from), 0);
}

bool es_mark_reallocation(es_keeping *k)
{
    moving m = {k, &k->state->constraints, es_deref(k->before.first), es_deref(k->now.first), .unit = 1};

    m.block = m.to->a->kind == ES_FRESH ? es_state_find(k->state, m.to->a) : NULL;
    m.is_empty = es_is_zero(m.constraints, k->before.first) || es_range_of(m.constraints, k->before.count).high <= 0;
    if (!m.block || m.block->is_exposed || es_is_freed(k->state, m.to) || !keeps_header(&m))
        return false;
    for (uint32_t i = 0; i < k->changes->count; i++)
        k->is_spare[i] =
            !es_is_within(k->changes->items[i].place, m.from->a) && is_layout_member(&m, k->changes->items[i]);
    if (m.capacities != 1 || !keeps_elements(&m) || leaves_pointer_behind(&m))
        return false;
    for (uint32_t i = 0; i < k->changes->count; i++)
        k->is_spare[i] |= is_in_old_storage(&m, k->changes->items[i].place);
    return is_old_block_freed(&m) || es_is_within(m.from, k->container.place) ||
           es_is_zero(m.constraints, k->before.first) || es_owner_of_block(k, m.constraints) == ES_OWNED_ELSEWHERE;
}
