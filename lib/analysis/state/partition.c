#include "analysis/state/partition.h"

/* The booleans and null pointers in an object: what guards are dismissed by, and callees report with. */
static uint64_t flags_in(const es_term *where, const es_term *value)
{
    uint64_t digest = 0;

    if (value->kind == ES_CONSTANT &&
        (where->flags & ES_BOOLEAN || (where->kind == ES_SLOT && !value->n && !(where->flags & ES_PLAIN))))
        return es_stir(where->hash, (uint64_t)value->n);
    for (; value->kind == ES_STORE; value = value->a) {
        bool is_element = es_is_index(value->b) && (where->kind != ES_POINTEE || !es_is_constant(value->b, 0));
        uint64_t inner = is_element ? 0 : flags_in(value->b, value->c);

        digest += inner ? es_stir(where->hash, inner) : 0;
    }
    return digest;
}

/* The same for all elements of an array, so that the turns of a loop over it look alike. */
static uint64_t outline_of(const es_term *place)
{
    if (place->kind != ES_PART)
        return place->kind == ES_POINTEE && place->a->kind == ES_INITIAL ? es_stir(outline_of(place->a->a), 1)
                                                                         : place->hash;
    return es_is_index(place->b) ? outline_of(place->a) : es_stir(outline_of(place->a), place->b->hash);
}

static bool measure_changes(es_arena *arena, es_state *state, es_cell *cell, es_partition_key *out)
{
    es_changes changes = {0};
    bool has_changed = false;

    es_cell_changes(arena, cell, &changes);
    for (uint32_t i = 0; i < changes.count; i++) {
        es_change change = changes.items[i];
        bool has_parts = i + 1 < changes.count && es_is_within(changes.items[i + 1].place, change.place);

        if (!has_parts && es_change_is_void(state, change)) {
            es_poke(arena, state, change.place, es_initial(change.place), false);
        } else if (es_is_observable(change.place)) {
            has_changed = true;
            out->changed |= (uint64_t)1 << outline_of(change.place) % 64 | (uint64_t)1
                                                                               << (outline_of(change.place) >> 8) % 64;
            if (change.place->kind == ES_PART && !es_is_index(change.place->b) && change.place->b->slot->pair)
                out->fate += es_stir(change.place->b->hash, change.value->kind == ES_SUM ? change.value->b->hash : 1);
            if (change.place->flags & ES_BOOLEAN && es_is_constant(change.value, 1))
                out->flags += change.place->hash;
            if (es_ends_in(change.place, ES_SLOT_LIFE) || es_ends_in(change.place, ES_SLOT_ALIVE))
                out->flags += es_stir(change.place->hash, change.value->hash);
        }
    }
    return has_changed;
}

/* Each counts once, at however many sites it may have begun. */
static uint64_t open_steps(const es_state *state)
{
    uint64_t digest = 0;

    ES_EACH(mark, &state->marks) {
        const es_mark *first = state->marks.items;

        while (!es_marks_are_alike(first, mark))
            first++;
        digest += first == mark ? es_stir(mark->membership.invariant + 1, mark->membership.field) : 0;
    }
    return digest;
}

void es_state_measure(es_arena *arena, es_state *state)
{
    es_partition_key out = {0};
    bool has_changed = false;

    ES_EACH(cell, &state->cells) {
        if (cell->root->kind == ES_FRESH) {
            const es_term *life = es_project(cell->value, es_builtin(ES_SLOT_LIFE));

            if (es_is_constant(life, ES_LIFE_HELD) && !cell->has_escaped)
                *(cell->is_lost ? &out.fate : &out.outline) += cell->root->hash;
        } else if (cell->root->kind != ES_LOCAL) {
            has_changed |= measure_changes(arena, state, cell, &out);
        }
        if (cell->root->kind != ES_FRESH && cell->root->flags & ES_OWN)
            out.flags += flags_in(cell->root, cell->value);
        if (cell->value->kind != ES_INITIAL || cell->value->a != cell->root)
            out.detail += es_stir(cell->root->hash, cell->value->hash);
    }
    ES_EACH(binding, &state->registers) {
        out.detail += es_stir(binding->name, binding->value->hash);
        if (es_is_constant(binding->value, 0))
            out.flags += es_stir(binding->name, 1);
    }
    if (state->value) {
        out.detail += state->value->hash;
        out.flags += es_is_constant(state->value, 0);
    }
    out.fate += open_steps(state);
    ES_EACH(defect, &state->defects)
        out.fate += es_stir(defect->kind, defect->is_swallowed + 2U * (defect->thrown.cause == ES_CAUSE_GUESS));
    out.flags += state->swallowed ? 2 : 0;
    out.fate += has_changed;
    state->partition_key = out;
}

static uint64_t list_digest(const es_thrown_list *list)
{
    uint64_t digest = 0;

    ES_EACH(thrown, list)
        digest += es_stir(es_stir(thrown->cause + 1U, (uintptr_t)thrown->name), (uintptr_t)thrown->type);
    return digest;
}

uint64_t es_thrown_digest(const es_state *state)
{
    uint64_t digest = list_digest(&state->thrown);

    for (const es_handler *handler = state->handler; handler; handler = handler->outer)
        digest = es_stir(digest, list_digest(&handler->thrown));
    return digest;
}

/* How many of `a`'s constraints `b` lacks, or has with another range; `term` is set to the last such. */
static uint32_t constraints_apart(const es_path_condition *a, const es_path_condition *b, const es_term **term)
{
    uint32_t count = 0;

    ES_EACH(mine, a) {
        bool is_shared = false;

        ES_EACH(theirs, b)
            is_shared |= mine->term == theirs->term && es_range_equal(mine->range, theirs->range);
        if (!is_shared) {
            count++;
            *term = mine->term;
        }
    }
    return count;
}

es_distance es_state_distance(const es_state *a, const es_state *b)
{
    const es_term *mine = NULL;
    const es_term *theirs = NULL;

    if (a->partition_key.fate != b->partition_key.fate)
        return ES_IN_FATE;
    if (a->partition_key.flags != b->partition_key.flags)
        return ES_IN_FLAGS;
    if (a->partition_key.outline != b->partition_key.outline || a->partition_key.changed != b->partition_key.changed)
        return ES_IN_OUTLINE;
    if (a->partition_key.detail != b->partition_key.detail)
        return ES_IN_DETAIL;
    uint32_t here = constraints_apart(&a->constraints, &b->constraints, &mine);
    uint32_t there = constraints_apart(&b->constraints, &a->constraints, &theirs);
    if (!here && !there)
        return ES_SAME;
    if (es_thrown_digest(a) != es_thrown_digest(b))
        return ES_IN_DETAIL;
    return !here || !there || (here == 1 && there == 1 && mine == theirs) ? ES_SAME : ES_IN_DETAIL;
}

uint64_t es_state_digest(const es_state *state)
{
    uint64_t digest =
        es_stir(state->partition_key.detail, state->partition_key.fate) + es_thrown_digest(state) + state->marks.count;

    ES_EACH(constraint, &state->constraints)
        digest += es_stir(es_stir(constraint->term->hash, (uint64_t)constraint->range.low),
                          (uint64_t)constraint->range.high + constraint->range.excludes);
    ES_EACH(cell, &state->cells)
        digest += cell->has_escaped ? es_stir(cell->root->hash, cell->is_exposed) : 0;
    ES_EACH(write, &state->writes)
        digest += es_stir(write->place->hash, !write->undo + 2U * !write->stale + 4U * write->is_crossed);
    digest = es_stir(digest, state->kept ? state->kept->hash : 0);
    return es_stir(digest, !state->clobber + 2U * !state->assumptions.count);
}
