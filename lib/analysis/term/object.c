/* An object is a base value under a chain of STORE terms, one for each part written, sorted by step. */
#include "analysis/term/object.h"

#include "analysis/term/rewrite.h"
#include "base/limits.h"

const es_term *es_object_base(const es_term *object)
{
    while (object->kind == ES_STORE)
        object = object->a;
    return object;
}

static bool are_distinct_indexes(const es_term *a, const es_term *b)
{
    return a != b && ((a->kind == ES_CONSTANT && b->kind == ES_CONSTANT) || es_is_not_zero(NULL, es_subtract(a, b)));
}

/* Whether two different steps from one object may reach the same storage. ANY is anywhere inside. */
static bool overlap(const es_term *a, const es_term *b)
{
    if (es_is_index(a) && es_is_index(b))
        return !are_distinct_indexes(a, b);
    if (es_is_index(a))
        return !b->slot->is_meta;
    if (es_is_index(b))
        return !a->slot->is_meta;
    return a->slot->overlaid && a->slot->overlaid == b->slot->overlaid;
}

/* Two exact indexes into the caller's array are assumed to differ, as two pointer parameters are. In case they do not,
 * the state marks a later read as MAYBE_CLOBBERED. */
static bool are_assumed_distinct(const es_term *base, const es_term *a, const es_term *b)
{
    return base->kind == ES_INITIAL && es_is_index(a) && es_is_index(b) && es_is_exact(a) && es_is_exact(b);
}

/* `part`, which is at `step`, with what another entry of the object may have put there. */
static const es_term *with_overlap(const es_term *base, const es_term *step, const es_term *part,
                                   const es_term *other_step, const es_term *other_part)
{
    if (!overlap(other_step, step) || are_assumed_distinct(base, other_step, step))
        return part;
    return es_is_index(step) && es_is_index(other_step) ? es_join(part, other_part, NULL)
                                                        : es_points_to_either(part, other_part);
}

static const es_term *project_with(const es_term *object, const es_term *step)
{
    const es_term *base = object;

    for (; base->kind == ES_STORE; base = base->a)
        if (base->b == step && es_is_exact(step))
            return base->c;
    const es_term *part = es_project(base, step);
    for (const es_term *entry = object; entry != base; entry = entry->a)
        part = with_overlap(base, step, part, entry->b, entry->c);
    return part;
}

static const es_term *project_element(const es_term *content, const es_term *index)
{
    const es_term *own = content->kind == ES_INSERTED ? content->b : NULL;

    if ((content->kind == ES_PUSHED || content->kind == ES_POPPED) && content->op) {
        if (content->kind == ES_PUSHED && es_is_constant(index, 0))
            return content->c;
        index = es_any(); /* references taken earlier still use the old indexes */
    } else if (content->kind == ES_PUSHED) {
        own = es_size(content->a);
    }
    if (own == index && es_is_exact(index))
        return content->c;
    if (!content->c || (own && are_distinct_indexes(own, index)))
        return es_project(content->a, index);
    if (es_is_constant(content->a, 0))
        return es_is_exact(index) && own ? content->c : es_join(content->c, content->c, NULL);
    return es_join(es_project(content->a, index), content->c, NULL);
}

const es_term *es_project(const es_term *object, const es_term *step)
{
    switch (object->kind) {
    case ES_STORE: {
        const es_term *known = es_memo_get(ES_MEMO_PROJECT, object, step);

        return known ? known : es_memo_put(ES_MEMO_PROJECT, object, step, project_with(object, step));
    }
    case ES_INITIAL:
        return es_initial(es_part(object->a, step));
    case ES_UNDEFINED:
        return step == es_builtin(ES_SLOT_BUILT) ? es_constant(0) : object;
    case ES_CONSTANT:
        return object->n ? es_any() : object;
    case ES_MAYBE_CLOBBERED:
        return es_maybe_clobbered(object->n, es_project(object->a, step));
    case ES_PUSHED:
    case ES_APPENDED:
    case ES_POPPED:
    case ES_INSERTED:
    case ES_ERASED:
        return es_is_index(step) ? project_element(object, step) : es_points_to(object);
    default:
        return step->flags & ES_PLAIN && es_is_ghost(step) ? es_any() : es_points_to(object);
    }
}

static const es_term *make_with(const es_term *object, const es_term *step, const es_term *part)
{
    return es_term_make((es_term){.kind = ES_STORE, .a = object, .b = step, .c = part});
}

/* A NULL part removes the entry. */
static const es_term *place_entry(const es_term *object, const es_term *step, const es_term *part)
{
    if (object->kind == ES_STORE && object->b != step && object->b->hash >= step->hash) {
        const es_term *inner = place_entry(object->a, step, part);

        return inner == object->a ? object : make_with(inner, object->b, object->c);
    }
    if (object->kind == ES_STORE && object->b == step)
        object = object->a;
    return part ? make_with(object, step, part) : object;
}

/* Whether the object may hold `part` at `step` without an entry for it. */
static bool may_be_implied(const es_term *base, const es_term *step, const es_term *part)
{
    return part->kind == ES_UNDEFINED ||
           (base->kind == ES_POINTS_TO || base->kind == ES_ANY ? part == base : es_is_exact(part) && es_is_exact(step));
}

const es_term *es_store_term(const es_term *object, const es_term *step, const es_term *part)
{
    if (object->kind == ES_UNDEFINED && step == es_builtin(ES_SLOT_CONTENT) && part->kind == ES_INITIAL &&
        part->a->kind == ES_PART && part->a->b == step)
        return es_initial(part->a->a);
    if (may_be_implied(es_object_base(object), step, part)) {
        const es_term *without = place_entry(object, step, NULL);

        if (es_project(without, step) == part)
            return without;
    }
    return place_entry(object, step, part);
}

static const es_term *weaken_overlapping(const es_term *object, const es_term *const *steps, uint32_t length,
                                         const es_term *value)
{
    const es_term *base = es_object_base(object);
    const es_term *step = steps[0];

    for (const es_term *entry = object; entry != base; entry = entry->a) {
        if (entry->b == step || !overlap(entry->b, step) || are_assumed_distinct(base, entry->b, step))
            continue;
        object = place_entry(object, entry->b,
                             es_is_index(step) && es_is_index(entry->b)
                                 ? es_update(entry->c, steps + 1, length - 1, value, true)
                                 : es_points_to_either(entry->c, value));
    }
    return object;
}

/* A write to an element that this function added is stored in the term that added it, so removing the element undoes
 * the write too. */
static const es_term *update_addition(const es_term *content, const es_term *const *steps, uint32_t length,
                                      const es_term *value, bool is_weak)
{
    const es_term *step = steps[0];

    if (!es_is_index(step) || !es_is_exact(step))
        return NULL;
    if (content->kind == ES_INSERTED && content->b == step)
        return es_inserted(content->a, step, es_update(content->c, steps + 1, length - 1, value, is_weak));
    if (content->kind != ES_PUSHED && content->kind != ES_APPENDED)
        return NULL;
    const es_term *beyond = content->op ? step : es_subtract(step, es_size(content->a));
    if (content->kind == ES_APPENDED)
        return es_is_at_least(NULL, beyond, 0)
                   ? es_appended(content->a, content->b, es_update(content->c, steps + 1, length - 1, value, true))
                   : NULL;
    if (es_is_constant(beyond, 0) && !content->op)
        return es_pushed(content->a, es_update(content->c, steps + 1, length - 1, value, is_weak), false);
    if (!content->op && es_range_of(NULL, beyond).high < 0)
        return es_pushed(es_update(content->a, steps, length, value, is_weak), content->c, false);
    return NULL;
}

/* Joins the written elements into one entry for any index. Element 0 stays apart, because it is the object that a
 * pointer refers to. */
static const es_term *summarise_elements(const es_term *object, uint32_t most)
{
    const es_term *all = es_undefined();
    const es_term *rest = object;
    uint32_t count = 0;

    for (const es_term *entry = object; entry->kind == ES_STORE; entry = entry->a)
        count += es_is_index(entry->b) && es_is_exact(entry->b) && !es_is_constant(entry->b, 0);
    if (count <= most)
        return object;
    for (const es_term *entry = object; entry->kind == ES_STORE; entry = entry->a) {
        if (es_is_index(entry->b) && !es_is_constant(entry->b, 0)) {
            all = es_join(all, entry->c, NULL);
            rest = place_entry(rest, entry->b, NULL);
        }
    }
    return place_entry(rest, es_any(), es_join(es_project(es_object_base(object), es_any()), all, NULL));
}

static bool has_any_element(const es_term *object)
{
    for (; object->kind == ES_STORE; object = object->a)
        if (object->b->kind == ES_ANY)
            return true;
    return false;
}

static const es_term *bounded(const es_term *object)
{
    return summarise_elements(object, has_any_element(object) ? 0 : ES_MOST_ARRAY_ELEMENTS);
}

const es_term *es_update(const es_term *object, const es_term *const *steps, uint32_t length, const es_term *value,
                         bool is_weak)
{
    if (!length) {
        if (is_weak && object->kind == ES_UNDEFINED && value->kind != ES_STORE)
            return es_points_to(value);
        return is_weak ? es_join(object, value, NULL) : value;
    }
    const es_term *step = steps[0];
    const es_term *inside = update_addition(object, steps, length, value, is_weak);
    if (inside)
        return inside;
    const es_term *part =
        es_update(es_project(object, step), steps + 1, length - 1, value, is_weak || !es_is_exact(step));
    /* A ghost slot takes no storage, so writing one does not disturb the other members of a union. */
    bool is_meta = es_is_ghost(steps[length - 1]) && !es_is_index(step);
    object = es_store_term(is_meta ? object : weaken_overlapping(object, steps, length, value), step, part);
    return es_is_index(step) ? bounded(object) : object;
}

/* ---- Joins ---- */

typedef struct draft_entry {
    const es_term *step, *part;
} draft_entry;

/* A builder for an object with many parts. Calling es_store_term for each would intern the chain again every time. */
typedef struct draft {
    es_arena arena;
    const es_term *base;
    ES_ARRAY(draft_entry) entries; /* outermost first */
} draft;

static void draft_start(draft *d, const es_term *object)
{
    for (; object->kind == ES_STORE; object = object->a)
        ES_PUSH(&d->arena, &d->entries, (draft_entry){object->b, object->c});
    d->base = object;
}

static bool draft_implies(const draft *d, const es_term *step, const es_term *part)
{
    if (!may_be_implied(d->base, step, part))
        return false;
    const es_term *implied = es_project(d->base, step);
    ES_EACH(entry, &d->entries)
        if (entry->step != step)
            implied = with_overlap(d->base, step, implied, entry->step, entry->part);
    return implied == part;
}

/* As es_store_term. */
static void draft_put(draft *d, const es_term *step, const es_term *part)
{
    uint32_t at = 0;

    if (!d->entries.count) {
        draft_start(d, es_store_term(d->base, step, part));
        return;
    }
    while (at < d->entries.count && d->entries.items[at].step != step && d->entries.items[at].step->hash >= step->hash)
        at++;
    bool is_present = at < d->entries.count && d->entries.items[at].step == step;
    if (draft_implies(d, step, part)) {
        if (is_present)
            memmove(&d->entries.items[at], &d->entries.items[at + 1], (--d->entries.count - at) * sizeof(draft_entry));
        return;
    }
    if (!is_present) {
        ES_PUSH(&d->arena, &d->entries, (draft_entry){0});
        memmove(&d->entries.items[at + 1], &d->entries.items[at], (d->entries.count - 1 - at) * sizeof(draft_entry));
    }
    d->entries.items[at] = (draft_entry){step, part};
}

static const es_term *draft_finish(draft *d)
{
    const es_term *object = d->base;

    for (uint32_t i = d->entries.count; i > 0; i--)
        object = make_with(object, d->entries.items[i - 1].step, d->entries.items[i - 1].part);
    es_arena_free(&d->arena);
    return object;
}

static bool has_entry(const es_term *object, const es_term *step)
{
    while (object->kind == ES_STORE && object->b != step)
        object = object->a;
    return object->kind == ES_STORE;
}

static const es_term *join_parts(const es_term *left, const es_term *right, const es_term *iterations)
{
    const es_term *sides[] = {left, right};
    draft joined = {0};

    draft_start(&joined, es_join(es_object_base(left), es_object_base(right), NULL));
    for (size_t side = 0; side < ES_COUNT(sides); side++) {
        for (const es_term *entry = sides[side]; entry->kind == ES_STORE; entry = entry->a) {
            /* Joining a part from both sides would double the work at each level of nesting. */
            if (!side && has_entry(right, entry->b))
                continue;
            const es_term *mine = es_is_exact(entry->b) ? entry->c : es_project(sides[side], entry->b);
            const es_term *other = es_project(sides[1 - side], entry->b);

            draft_put(&joined, entry->b, side ? es_join(other, mine, iterations) : es_join(mine, other, iterations));
        }
    }
    return bounded(draft_finish(&joined));
}

typedef struct growth {
    const es_term *stem;
    const es_term *count;
    const es_term *elements;
} growth;

static growth growth_of(const es_term *content)
{
    growth out = {content, es_constant(0), es_undefined()};

    for (; out.stem->kind == ES_APPENDED || (out.stem->kind == ES_PUSHED && !out.stem->op); out.stem = out.stem->a) {
        out.count = es_add(out.count, out.stem->b ? out.stem->b : es_constant(1));
        out.elements = es_join(out.elements, out.stem->c, NULL);
    }
    return out;
}

static const es_term *join_contents(const es_term *left, const es_term *right, const es_term *iterations)
{
    bool are_alike = left->kind == right->kind && left->op == right->op && left->b == right->b;

    if (are_alike && left->kind == ES_INSERTED && left->a == right->a)
        return es_inserted(left->a, left->b, es_join(left->c, right->c, NULL));
    growth a = growth_of(left);
    growth b = growth_of(right);
    if (are_alike && left->kind == ES_PUSHED && (left->a == right->a || (a.stem != b.stem && !iterations)))
        return es_pushed(es_join(left->a, right->a, NULL), es_join(left->c, right->c, NULL), left->op);
    if (a.stem == b.stem)
        return es_appended(a.stem, es_join(a.count, b.count, iterations), es_join(a.elements, b.elements, NULL));
    return es_points_to_either(left, right);
}

static bool is_content(const es_term *value)
{
    return value->kind == ES_PUSHED || value->kind == ES_APPENDED || value->kind == ES_INSERTED;
}

const es_term *es_join(const es_term *left, const es_term *right, const es_term *iterations)
{
    if (left == right || right->kind == ES_UNDEFINED)
        return left;
    if (left->kind == ES_UNDEFINED)
        return right;
    if (left->kind == ES_STORE || right->kind == ES_STORE) {
        if (iterations)
            return join_parts(left, right, iterations);
        const es_term *known = es_memo_get(ES_MEMO_JOIN, left, right);
        return known ? known : es_memo_put(ES_MEMO_JOIN, left, right, join_parts(left, right, NULL));
    }
    if (is_content(left) || is_content(right))
        return join_contents(left, right, iterations);
    if (left->kind == ES_ADDRESS || right->kind == ES_ADDRESS) {
        const es_term *a = es_deref(left);
        const es_term *b = es_deref(right);

        if (a->kind == ES_PART && b->kind == ES_PART && a->a == b->a && es_is_index(a->b) && es_is_index(b->b) &&
            !((left->flags | right->flags) & ES_HAS_MAYBE_CLOBBERED))
            return es_address(es_part(a->a, es_join(a->b, b->b, iterations)));
    } else if (iterations) {
        const es_term *stride = es_subtract(right, left);

        if (stride->kind == ES_CONSTANT)
            return es_add(left, es_scale(iterations, stride->n));
    }
    return es_points_to_either(left, right);
}
