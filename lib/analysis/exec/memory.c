/* Loads, stores and resources. Places with different roots are treated as distinct. Where they may alias, a read gives
 * MAYBE_CLOBBERED, so that it rules out no branch, and a rollback is marked `is_crossed`. */
#include "analysis/exec/memory.h"

#include "analysis/exec/invariant.h"
#include "analysis/exec/owner.h"
#include "analysis/exec/transfer.h"
#include "analysis/exec/unwinding.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "base/limits.h"

/* Whether the value at `place` can be replaced by a symbol without hiding a later rollback. */
static bool can_hold_name(const es_state *state, const es_term *place)
{
    const es_term *root = es_root(place);
    es_targets targets;

    if (!es_is_exact(place) || !es_state_find(state, root))
        return false;
    for (const es_term *part = place; part != root; part = part->a)
        if (es_is_index(part->b) ? part->a != root || root->kind == ES_LOCAL : part->b->slot->overlaid != NULL)
            return false;
    es_targets_of(place, &targets);
    return !targets.is_weak && (es_is_private_root(root) || es_state_history(state, place));
}

const es_type *es_declared_type(const es_run *run, const es_term *place)
{
    const es_global *global = es_global_at(run->analysis, place);

    if (place->kind == ES_LOCAL)
        return place->n >= 0 ? es_type_of(run->analysis, run->function->locals.items[place->n].type) : NULL;
    if (place->kind != ES_PART || !es_is_index(place->b))
        return es_type_of(run->analysis, global ? global->type : place->kind == ES_PART ? place->b->slot->type : NULL);
    const es_term *pointer = place->a->kind == ES_POINTEE ? place->a->a : NULL;
    const es_type *outer = !pointer                      ? es_declared_type(run, place->a)
                           : pointer->kind == ES_INITIAL ? es_declared_type(run, pointer->a)
                           : pointer->kind == ES_ARGUMENT && pointer->n >= 0
                               ? es_type_of(run->analysis, run->function->parameters.items[pointer->n].type)
                               : NULL;
    return outer ? es_type_of(run->analysis, outer->target) : NULL;
}

/* Whether an access of `type` is to one byte of a wider object at `place`. */
static bool is_to_one_byte(const es_run *run, const es_term *place, es_name type)
{
    const es_type *whole = type && es_is_byte(type) ? es_declared_type(run, place) : NULL;

    return whole && whole->kind != ES_TYPE_VOID && whole->kind != ES_TYPE_DEPENDENT && whole->bits != 8 &&
           whole->kind != ES_TYPE_BOOL && whole->kind != ES_TYPE_ARRAY;
}

const es_term *es_load(es_run *run, es_state *state, const es_term *place, es_name type, int64_t id)
{
    if (is_to_one_byte(run, place, type))
        return es_name_value(es_any(), id, es_type_flags(run->analysis, type));
    const es_term *value =
        run->follows_ranges ? es_transfer_read(run, state, place, type) : es_read(state, place, type);

    es_invariants_note_read(run, place);
    if (es_is_exact(value))
        return value;
    /* A pointer may have been stored as a number that is wide enough, and a handle as an int. */
    const es_type *scalar = es_type_of(run->analysis, type);
    bool may_point =
        scalar && scalar->kind == ES_TYPE_INTEGER && (scalar->bits >= 64 || (scalar->bits == 32 && scalar->is_signed));
    value = es_name_value(value, es_id_within(id, place->hash),
                          es_type_flags(run->analysis, type) & ~(may_point ? ES_PLAIN : 0U));
    if (can_hold_name(state, place))
        es_poke(run->arena, state, place, value, false);
    return value;
}

static bool is_step_from(const es_term *before, const es_term *after)
{
    return es_is_exact(before) && after->kind != ES_CONSTANT && after->kind != ES_ADDRESS &&
           (before->kind == ES_SUM || after->kind == ES_SUM) && es_subtract(after, before)->kind == ES_CONSTANT;
}

static void cross_aliases(es_state *state, es_write *write)
{
    ES_EACH(other, &state->writes) {
        if (other == write || !es_is_exact(other->place))
            continue;
        if (es_is_within(other->place, write->place) && es_is_exact(write->place)) {
            other->stale = write->stale;
        } else if (es_may_alias(state, write->place, write->type, other->place, other->type)) {
            other->stale = write->id;
            if (!other->undo && !(other->is_relative && write->is_relative))
                other->is_crossed = write->is_crossed = true;
        }
    }
}

/* The constant that `value` is `stem` or-ed with; else 0. */
static int64_t bits_set(const es_term *value, const es_term *stem)
{
    return value->kind == ES_OPERATION && value->op == ES_OR && value->a == stem && value->b->kind == ES_CONSTANT
               ? value->b->n
               : 0;
}

static bool is_lowered_again(const es_term *place, const es_term *value)
{
    if (place->flags & ES_BOOLEAN)
        return es_is_constant(value, 0);
    if (value->kind != ES_OPERATION || value->op != ES_AND || value->b->kind != ES_CONSTANT)
        return false;
    int64_t bits = bits_set(value->a, es_initial(place));
    return bits && (uint32_t)bits == (uint32_t)~value->b->n;
}

/* Whether `place` is the status of an object in a block where this function has built some. */
static bool ends_raw_object(const es_state *state, const es_term *place)
{
    for (uint32_t i = 0; es_is_object_life(place) && i < state->writes.count; i++)
        if (state->writes.items[i].is_raw && es_root(state->writes.items[i].place) == es_root(place))
            return true;
    return false;
}

/* Two orders of evaluation put each two operands in both orders, but not a third between each two that write.
 * That matters only where the values written are known. */
static void note_open_order(es_run *run, const es_write *earlier, const es_storing *how)
{
    const es_trace *first = earlier->trace;
    const es_trace *second = how->at.trace;

    if (first && second && first->site != second->site && es_trace_site(second)->open_expression &&
        es_trace_site(first)->open_expression == es_trace_site(second)->open_expression &&
        es_is_observable(earlier->place))
        es_run_assume(
            run, (es_assumption){.kind = ES_ASSUMPTION_ORDER, es_describe_place(run, earlier->place), second, NULL});
}

static void record(es_run *run, es_state *state, const es_term *place, const es_term *before, const es_storing *how)
{
    const es_term *after = es_peek(state, place);
    es_write *write = es_state_history(state, place);

    /* Without a history, a value that seems to restore the place may be stale. */
    if (!write && state->writes.count >= ES_MOST_WRITE_HISTORIES) {
        if (es_is_shared(place) && after == es_initial(place))
            es_poke(run->arena, state, place, es_points_to(after), false);
        es_clobber(state, how->at.id);
        return;
    }
    bool is_first = !write || write->undo;
    if (!is_first && es_is_exact(place) && es_is_exact(before) && es_is_exact(after))
        note_open_order(run, write, how);
    if (!write) {
        ES_PUSH(run->arena, &state->writes, (es_write){.place = place, .is_relative = true});
        write = &state->writes.items[state->writes.count - 1];
    }
    if (is_first || (write->is_guessed && !how->is_guessed)) {
        write->trace = how->at.trace;
        write->undo = NULL;
        write->is_guessed = how->is_guessed;
        write->is_raised =
            place->flags & ES_BOOLEAN ? es_is_constant(after, 1) : bits_set(after, es_initial(place)) != 0;
        write->is_raised |= es_is_object_life(place) && es_is_constant(after, ES_LIFE_HELD);
        write->is_lowered = place->flags & ES_BOOLEAN && es_is_constant(after, 0);
    }
    if (es_is_exact(after) && after != before &&
        (after == es_initial(place) || (write->is_raised && is_lowered_again(place, after)) ||
         (!is_first && es_change_is_void(state, (es_change){place, after}))))
        write->undo = how->at.trace;
    write->is_raw = (how->is_raw || ends_raw_object(state, place)) && (is_first || write->is_raw);
    write->type = how->type;
    write->id = how->at.id;
    write->stale = how->is_stale ? how->at.id : 0;
    write->is_relative &= is_step_from(before, after);
    write->is_crossed |= how->is_crossed;
    cross_aliases(state, write);
}

/* Whether a part of `value` was read after a clobber other than the two that are excused. */
static bool has_clobbered_part(const es_term *value, int64_t excused, int64_t also_excused)
{
    if (!value || !(value->flags & ES_HAS_MAYBE_CLOBBERED) || value->kind == ES_ADDRESS)
        return false;
    if (value->kind == ES_MAYBE_CLOBBERED && value->n && value->n != excused && value->n != also_excused)
        return true;
    return has_clobbered_part(value->a, excused, also_excused) || has_clobbered_part(value->b, excused, also_excused) ||
           has_clobbered_part(value->c, excused, also_excused);
}

bool es_may_miss_undo(const es_state *state, const es_term *place, const es_term *operand)
{
    const es_write *history = es_state_history(state, place);

    return history && has_clobbered_part(operand, state->clobber, history->stale);
}

/* Drops unlikely targets of a write. A global is never freed. If a callee writes through an owner's pointers, and these
 * may point to an object created here, the observable targets are dropped under an assumption: the owner could only
 * have got them by a change that is recorded already. */
static void narrow_targets(es_run *run, es_state *state, es_targets *targets, const es_storing *how)
{
    bool has_fresh = false;
    uint32_t count = 0;

    for (uint32_t i = 0; i < targets->count; i++) {
        const es_cell *cell = es_state_find(state, es_root(targets->items[i]));

        has_fresh |=
            cell && cell->root->kind == ES_FRESH && cell->has_escaped && (!cell->origin || cell->origin->inner);
    }
    for (uint32_t i = 0; i < targets->count; i++) {
        const es_term *target = targets->items[i];

        if (es_root(target)->kind == ES_GLOBAL && es_is_block_life(target))
            continue;
        if (has_fresh && how->is_inside_owner && es_is_observable(target))
            es_assumptions_add(
                run->arena, &state->assumptions,
                (es_assumption){
                    .kind = ES_ASSUMPTION_OWNED, es_trace_end(how->at.trace)->function->name, how->at.trace, NULL});
        else
            targets->items[count++] = target;
    }
    targets->count = count;
}

/* Which member of a union is in use is often told by a tag that is read through another member, and so not known. The
 * path that overwrites one member with another may then be impossible, and loses no block. */
static void spare_overlaid(es_state *state, const es_term *place)
{
    for (; place->kind == ES_PART; place = place->a) {
        if (es_is_index(place->b) || !place->b->slot->overlaid)
            continue;
        for (const es_term *entry = es_peek(state, place->a); entry->kind == ES_STORE; entry = entry->a)
            if (entry->b != place->b)
                es_let_fresh_escape(state, entry->c);
    }
}

static void poke_private(es_run *run, es_state *state, const es_term *target, const es_term *value, bool is_weak)
{
    const es_term *spared = run->follows_ranges ? es_transfer_spared(run, state, target) : NULL;
    const es_term *kept = spared ? es_peek(state, spared) : NULL;

    es_poke(run->arena, state, target, value, is_weak);
    if (kept && kept->kind == ES_STORE) {
        es_cell *cell = es_state_find(state, spared->a);

        cell->value = es_store_term(cell->value, spared->b, kept);
    }
}

void es_store(es_run *run, es_state *state, const es_term *place, const es_term *value, es_storing how)
{
    es_targets targets;

    run->work += 1 + state->writes.count / 4;
    if (place->kind == ES_PART && !es_is_index(place->b) && place->b->slot->width)
        value = es_modulo(value, place->b->slot->width);
    if (is_to_one_byte(run, place, how.type)) {
        place = es_part(place, es_any());
        value = es_any();
    }
    if (value->size > (value->kind == ES_STORE ? 8 * ES_LARGEST_VALUE : ES_LARGEST_VALUE))
        value = es_points_to(value);
    es_targets_of(place, &targets);
    how.is_weak |= targets.is_weak;
    if (how.is_inside_owner || es_is_block_life(place))
        narrow_targets(run, state, &targets, &how);
    value = es_owned_value(run, place, value);
    if (!targets.count) {
        targets.items[0] = es_owner_sentinel_target(run, state, place, &how);
        targets.count = targets.items[0] != NULL;
        es_let_escape(state, value, false);
    }
    /* Beyond this, a local or a new object may be missing among the targets. */
    if (targets.count >= ES_POINTS_TO_ROOM && how.at.trace) {
        es_assumption limit = {.kind = ES_ASSUMPTION_LIMIT, run->function->name, how.at.trace, NULL};

        es_assumptions_add(run->arena, &state->assumptions, limit);
        es_run_assume(run, limit);
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        const es_term *target = targets.items[i];
        const es_term *root = es_root(target);

        /* An object is marked as alive after its constructor has written it. */
        if (run->follows_ranges && !(es_is_object_life(target) && es_is_constant(value, ES_LIFE_HELD)))
            es_transfer_note_store(run, state, target);
        if (root->kind != ES_LOCAL)
            es_invariants_note_write(run, state, target, value, &how);
        if (es_is_private_root(root)) {
            spare_overlaid(state, target);
            poke_private(run, state, target, value, how.is_weak);
            const es_cell *cell = es_state_find(state, root);
            if (cell && cell->has_escaped)
                es_let_escape(state, value, cell->is_exposed);
            if (cell && es_block_mark(cell, ES_SLOT_MAPPED) && !es_is_life(target))
                es_store(run, state, es_world(), es_any(), (es_storing){.at = how.at, .is_guessed = how.is_guessed});
            continue;
        }
        const es_term *before = es_peek(state, target);
        es_storing mine = how;

        /* For a shared place, MAYBE_CLOBBERED moves from the value into the write history. */
        if (es_is_shared(target)) {
            mine.is_stale |= has_clobbered_part(value, 0, 0);
            mine.is_crossed |= es_may_miss_undo(state, target, value);
            es_poke(run->arena, state, target, value->kind == ES_UNDEFINED ? es_any() : es_unclobbered(value),
                    how.is_weak);
        } else {
            es_poke(run->arena, state, target, value, how.is_weak);
        }
        record(run, state, target, before, &mine);
    }
}

void es_havoc(es_run *run, es_state *state, const es_term *place, const es_term *extra, es_storing how)
{
    es_targets targets;

    es_targets_of(place, &targets);
    how.is_weak |= targets.is_weak;
    for (uint32_t i = 0; i < targets.count; i++) {
        const es_term *target = targets.items[i];
        const es_term *old = es_peek(state, target);
        const es_term *value = target->flags & ES_PLAIN ? es_any() : es_points_to_either(old, extra);
        const es_term *type = old->kind == ES_STORE ? es_project(old, es_builtin(ES_SLOT_TYPE)) : old;

        /* Havoc changes neither an object's dynamic type nor whether a block is allocated. */
        if (type->kind == ES_TYPE_TAG && type != old)
            value = es_store_term(value, es_builtin(ES_SLOT_TYPE), type);
        for (const es_term *entry = old; entry->kind == ES_STORE; entry = entry->a)
            if (!es_is_index(entry->b) && entry->b->slot->pair)
                value = es_store_term(value, entry->b, entry->c);
        es_store(run, state, target->kind == ES_FRESH ? es_part(target, es_any()) : target, value, how);
    }
}

void es_store_object(es_run *run, es_state *state, const es_term *place, const es_term *value, const es_type *type,
                     es_point at)
{
    es_storing how = {.at = at, .type = type ? type->key : NULL};

    if (es_root(place)->kind == ES_LOCAL || !type || type->kind != ES_TYPE_CLASS || type->is_union ||
        !type->is_complete) {
        es_store(run, state, place, value, how);
        return;
    }
    if (es_type_traits(run->analysis, type)->is_modelled) {
        es_store(run, state, es_content_of(place), es_project(value, es_builtin(ES_SLOT_CONTENT)), how);
        return;
    }
    ES_EACH(base, &type->bases)
        es_store_object(run, state, place, value, es_type_of(run->analysis, base->type), at);
    ES_EACH(field, &type->fields) {
        const es_term *slot = es_field_slot(run->analysis, field->key);

        es_store_object(run, state, es_part(place, slot), es_project(value, slot),
                        es_type_of(run->analysis, field->type), at);
    }
}

const es_term *es_acquire(es_run *run, es_state *state, es_name resource, es_point at)
{
    const es_term *root = es_leaf(ES_FRESH, at.id);

    *es_state_cell(run->arena, state, root) =
        (es_cell){.root = root, .value = es_held_block(), .origin = at.trace, .resource = resource};
    return es_address(es_part(root, es_constant(0)));
}

void es_note_extent(es_run *run, es_state *state, const es_term *block, const es_term *size)
{
    if (es_is_exact(size) && (size->kind != ES_CONSTANT || run->follows_ranges))
        es_poke(run->arena, state, es_block_slot(block, es_builtin(ES_SLOT_EXTENT)), es_unclobbered(size), false);
}

/* The write that shows that a count inside `root` went up and came down to zero, which means that it was zero on entry.
 */
static const es_write *count_without_owner(const es_state *state, const es_term *root)
{
    ES_EACH(write, &state->writes)
        if (write->is_relative && es_root(write->place) == root && es_is_exact(write->place) &&
            es_range_of(&state->constraints, es_initial(write->place)).high <= 0)
            return write;
    return NULL;
}

void es_release(es_run *run, es_state *state, const es_term *pointer, es_point at)
{
    const es_term *life = es_life_of(pointer);
    es_targets targets;

    if (es_is_zero(&state->constraints, pointer))
        return;
    const es_write *count = es_root(life)->kind == ES_POINTEE ? count_without_owner(state, es_root(life)) : NULL;
    if (count) {
        es_run_assume(
            run, (es_assumption){.kind = ES_ASSUMPTION_COUNTED, .subject = es_intern("count"), .trace = count->trace});
        state->is_dead = true;
        es_run_end_path(run, ES_CONTRADICTED);
        return;
    }
    es_unwinding_note_release(run, state, life, at);
    es_targets_of(life, &targets);
    for (uint32_t i = 0; i < targets.count; i++)
        if (es_root(targets.items[i])->kind == ES_FRESH)
            ES_PUSH(run->arena, &run->freed, es_root(targets.items[i]));
    es_store(run, state, life, es_constant(ES_LIFE_ENDED),
             (es_storing){.at = at, .is_inside_owner = at.trace->inner != NULL});
}
