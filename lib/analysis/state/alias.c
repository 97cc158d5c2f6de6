/* Decides which places an alias or unseen code may have changed, and which objects have escaped. */
#include "analysis/state/alias.h"

#include "base/limits.h"
#include "base/text.h"

bool es_is_shared(const es_term *place)
{
    const es_term *root = es_root(place);

    return root->kind == ES_GLOBAL || (root->kind == ES_POINTEE && !(root->flags & ES_OWN));
}

static bool is_whole_pointee(const es_term *place)
{
    return place->kind == ES_POINTEE || (place->kind == ES_PART && es_is_index(place->b) &&
                                         (place->a->kind == ES_POINTEE || !es_is_exact(place->b)));
}

bool es_is_byte(es_name type)
{
    return strcmp(type, "char") == 0 || strcmp(type, "unsigned char") == 0 || es_has_prefix(type, "std::byte");
}

/* [basic.lval]: bytes behind a pointer from the caller may be those of any object. */
static bool is_callers_byte(const es_term *place, es_name type)
{
    const es_term *root = es_root(place);

    return place->kind == ES_PART && place->a == root && root->kind == ES_POINTEE && es_is_byte(type);
}

bool es_may_alias(const es_state *state, const es_term *a, es_name a_type, const es_term *b, es_name b_type)
{
    const es_term *a_end = a;
    const es_term *b_end = b;

    if (!es_is_shared(a) || !es_is_shared(b) || a == es_world() || b == es_world())
        return false;
    /* Walk up from the ends, for as long as the steps can be the same. */
    while (a->kind == ES_PART && b->kind == ES_PART) {
        if (es_is_index(a->b) && es_is_index(b->b)) {
            if (a->a == b->a)
                return a->b == b->b ? !es_is_exact(a_end)
                                    : !es_is_not_zero(&state->constraints, es_subtract(a->b, b->b));
            if (is_whole_pointee(a) || is_whole_pointee(b))
                break;
        } else if (a->b != b->b) {
            break;
        }
        a = a->a;
        b = b->a;
    }
    if (!is_whole_pointee(a) && !is_whole_pointee(b))
        return false;
    if (a_type && b_type && a_type != b_type && es_is_exact(a_end) && es_is_exact(b_end) && a == a_end &&
        !is_callers_byte(a_end, a_type) && !is_callers_byte(b_end, b_type))
        return false;
    if (a == a_end && a->kind == ES_PART && b->kind == ES_PART && es_is_exact(a) && es_is_exact(b) &&
        (es_is_ghost(a->b) || es_is_ghost(b->b)))
        return false;
    if (es_root(a) == es_root(b) && es_is_exact(a) && es_is_exact(b))
        return false;
    return !es_is_exact(a) || !es_is_exact(b) ||
           !es_is_not_zero(&state->constraints, es_difference(es_address(a), es_address(b)));
}

int64_t es_clobbered_by(const es_state *state, const es_term *place, es_name type)
{
    if (!es_is_shared(place) || !es_is_exact(place) || es_ends_in(place, ES_SLOT_TYPE))
        return 0;
    const es_write *own = es_state_history(state, place);
    if (own)
        return own->stale;
    int64_t id = state->clobber;
    bool is_object = !type && place->kind == ES_PART && !es_is_index(place->b) && place->b->slot->is_object;
    if (!type && place->kind == ES_PART && !es_is_index(place->b))
        type = place->b->slot->type;
    ES_EACH(write, &state->writes) {
        bool clobbers = es_is_within(place, write->place) || es_is_within(write->place, place)
                            ? write->stale != 0
                            : es_may_alias(state, place, type, write->place, write->type);

        if (is_object && es_root(write->place) != es_root(place) && es_is_shared(write->place))
            clobbers |= write->place != es_world();
        /* A part of a container, such as its tag, changes with the whole. */
        for (const es_term *outer = place; !clobbers && outer->kind == ES_PART; outer = outer->a)
            clobbers = outer != place && outer != write->place && es_ends_in(outer, ES_SLOT_CONTENT) &&
                       es_ends_in(write->place, ES_SLOT_CONTENT) &&
                       es_may_alias(state, outer, NULL, write->place, NULL);
        if (clobbers) {
            int64_t latest = write->stale > write->id ? write->stale : write->id;

            id = id > latest ? es_id_within(id, (uint64_t)latest) : es_id_within(latest, (uint64_t)id);
        }
    }
    return id;
}

/* A bit-field holds what was assigned to it, so that a later step can undo an earlier one. Reading cuts that short. */
static const es_term *cut_to_width(const es_state *state, const es_term *place, const es_term *value)
{
    if (place->kind != ES_PART || es_is_index(place->b) || !place->b->slot->width || value == es_initial(place))
        return value;
    return es_narrowed(&state->constraints, value, place->b->slot->width);
}

const es_term *es_read(const es_state *state, const es_term *place, es_name type)
{
    const es_term *value = cut_to_width(state, place, es_peek(state, place));
    int64_t id = es_clobbered_by(state, place, type);

    if (value->hops > ES_DEEPEST_READ && value->kind != ES_STORE)
        value = es_points_to(value);
    return id ? es_maybe_clobbered(id, value) : value;
}

const es_term *es_name_value(const es_term *value, int64_t id, unsigned flags)
{
    if (es_is_exact(value))
        return value;
    return es_symbol_of(id, flags & ES_PLAIN ? es_any() : value,
                        (flags & (ES_BOOLEAN | ES_NONNEGATIVE)) | (value->flags & ES_NONNULL));
}

/* Forgets all of `object` but its pointers and its ghost slots. */
static const es_term *havoc(const es_term *object)
{
    const es_term *vague = es_points_to(object);

    for (const es_term *entry = object; entry->kind == ES_STORE; entry = entry->a) {
        if (es_is_ghost(entry->b) && entry->b != es_builtin(ES_SLOT_ROOM))
            vague = es_store_term(vague, entry->b, entry->c);
        else if (es_is_constant(entry->b, 0) && entry->c->kind == ES_STORE)
            vague = es_store_term(vague, entry->b, havoc(entry->c));
    }
    return vague;
}

void es_clobber(es_state *state, int64_t id)
{
    state->clobber = id;
    ES_EACH(write, &state->writes)
        write->stale = id;
    ES_EACH(cell, &state->cells)
        if (es_is_private_root(cell->root) && cell->is_exposed)
            cell->value = havoc(cell->value);
}

static void let_parts_escape(es_state *state, const es_term *value, bool is_writable)
{
    if (!value || !(value->flags & (ES_HAS_LOCAL | ES_HAS_FRESH)))
        return;
    if (es_is_private_root(value)) {
        es_cell *cell = es_state_find(state, value);

        if (cell && (!cell->has_escaped || (is_writable && !cell->is_exposed))) {
            cell->has_escaped = true;
            cell->is_exposed |= is_writable;
            es_let_escape(state, cell->value, is_writable);
        }
        return;
    }
    let_parts_escape(state, value->a, is_writable);
    let_parts_escape(state, value->b, is_writable);
    let_parts_escape(state, value->c, is_writable);
}

void es_let_escape(es_state *state, const es_term *value, bool is_writable)
{
    const es_term *pointers = es_points_to(value);

    let_parts_escape(state, pointers, is_writable);
    for (const es_term *rest = pointers; rest->kind == ES_POINTS_TO; rest = rest->b)
        if (rest->a->flags & ES_HAS_ENTRY && !(rest->a->flags & (ES_HAS_LOCAL | ES_HAS_FRESH)))
            state->escaped = es_points_to_either(state->escaped ? state->escaped : es_any(), rest->a);
}

void es_let_fresh_escape(es_state *state, const es_term *value)
{
    ES_EACH_FRESH(cell, state, value) {
        if (!cell->has_escaped) {
            cell->has_escaped = true;
            es_let_fresh_escape(state, cell->value);
        }
    }
}
