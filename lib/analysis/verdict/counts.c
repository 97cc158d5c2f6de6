/* Finds a class whose members disagree with what is built in its storage. The same members must always mean the same
 * objects: so if they are as on entry, or as on a normal return, the count of objects must be so too. */
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/search.h"

typedef struct counting {
    es_search *search;
    const es_summary *destructor;
    const es_term *count; /* the BUILT place */
} counting;

/* Whether it is a write to a member that could say how many objects there are. */
static bool is_bookkeeping(const es_state *state, const es_write *write)
{
    return !write->undo && !write->is_raw && es_is_observable(write->place) && !es_is_life(write->place) &&
           !es_is_freed(state, write->place);
}

static bool is_consulted_number(const counting *c, const es_write *write)
{
    return write->place->flags & ES_PLAIN && !es_ends_in(write->place, ES_SLOT_CONTENT) &&
           es_destructor_consults(c->destructor, write->place);
}

/* A pointer into the object's own storage says that it is occupied. */
static bool points_into_own_storage(const counting *c, const es_write *write)
{
    const es_term *value = es_peek(c->search->state, write->place);

    return value->kind == ES_ADDRESS && es_root(value->a) == c->count->a && c->count->a == es_root(write->place);
}

/* Whether the throwing path has changed a member that may count the objects. Once it is known which member does, a new
 * buffer and its capacity are none. */
static bool may_have_counted(const counting *c, bool knows_counter)
{
    ES_EACH(write, &c->search->state->writes)
        if (is_bookkeeping(c->search->state, write) &&
            (!knows_counter || !es_is_exact(write->place) || write->is_relative || is_consulted_number(c, write) ||
             points_into_own_storage(c, write)))
            return true;
    return false;
}

/* The write by which a normal return takes stock, and which the throwing path has not made. */
static const es_write *pending_count(const counting *c, const es_state *returned)
{
    const es_write *found = NULL;

    ES_EACH(write, &returned->writes)
        if (is_bookkeeping(returned, write) && !write->is_guessed &&
            !es_state_history(c->search->state, write->place) && (!found || is_consulted_number(c, write)))
            found = write;
    return found;
}

static const es_trace *destroying_site(const counting *c)
{
    ES_EACH(outcome, &c->destructor->returns)
        ES_EACH(effect, &outcome->effects)
            if (es_ends_in(effect->change.place, ES_SLOT_BUILT))
                return effect->history.trace;
    return NULL;
}

static void report(const counting *c, es_defect defect, es_name subject)
{
    defect.grounds = destroying_site(c);
    defect.grounds_note = es_intern("destroys just the objects that are counted");
    es_search_report(c->search, defect, subject);
}

static const es_trace *count_site(const counting *c)
{
    const es_write *write = es_state_history(c->search->state, c->count);

    ES_EACH(placed, &c->search->run->placements)
        if (!write && placed->block->kind == ES_FRESH && placed->block->n == c->count->a->n)
            return placed->trace;
    return write ? write->trace : NULL;
}

/* Whether the block is new and an older one has been emptied or freed, as in a reallocation. How many objects
 * that had is lost with the loops, so the new ones may be just those that are counted. */
static bool replaces_older_block(const counting *c)
{
    ES_EACH(write, &c->search->state->writes)
        if (c->count->a->kind == ES_FRESH && !write->undo &&
            (es_ends_in(write->place, ES_SLOT_BUILT) || es_is_block_life(write->place)))
            return true;
    return false;
}

static bool find_uncounted(const counting *c, const es_state *returned, const es_term *change)
{
    es_search *s = c->search;
    const es_write *pending = pending_count(c, returned);
    bool has_built = !s->run->has_cleaned_up && es_is_surplus(s->state, change) && !replaces_older_block(c);

    if ((!has_built && !es_is_surplus(s->state, es_scale(change, -1))) || !count_site(c) ||
        may_have_counted(c, pending && is_consulted_number(c, pending)))
        return false;
    /* A helper that also returns with its objects uncounted leaves that to its caller. */
    const es_term *finally = es_count_since_entry(returned, c->count);
    if (!pending && (has_built || !es_is_exact(finally) || es_is_surplus(returned, es_scale(finally, -1)) ||
                     !es_state_history(returned, c->count)))
        return false;
    es_name name = es_describe_place(s->run, pending ? pending->place : es_search_object(s));
    if (has_built)
        report(c,
               (es_defect){.kind = ES_DEFECT_LEAK,
                           .cause = count_site(c),
                           .skipped = pending->trace,
                           .reason = es_intern_printf(
                               "objects have been built that %s does not count yet, so they are never destroyed", name),
                           .fix = es_intern("Count each object as soon as it is built, or build them with "
                                            "std::uninitialized_fill and its like, which clean up.")},
               es_intern_printf("what %s does not count", name));
    else
        report(
            c,
            (es_defect){.kind = ES_DEFECT_DANGLING,
                        .place = es_search_object(s),
                        .cause = count_site(c),
                        .is_by_release = true,
                        .skipped = pending ? pending->trace : NULL,
                        .reason = es_intern_printf("%s still counts objects that have been destroyed", name),
                        .fix = es_intern("Lower the count as the objects are destroyed, before anything can throw.")},
            name);
    return true;
}

/* The member that the destructor goes by and that has its final value, if all such members have. */
static const es_write *finished_count(const counting *c, const es_state *returned)
{
    const es_write *found = NULL;

    ES_EACH(write, &returned->writes) {
        if (!is_bookkeeping(returned, write) || !es_is_exact(write->place) ||
            !es_destructor_consults(c->destructor, write->place))
            continue;
        const es_term *value = es_peek(c->search->state, write->place);
        if (!es_is_exact(value) || value != es_peek(returned, write->place))
            return NULL;
        if (value->kind != ES_ADDRESS || es_is_index(value->a->b ? value->a->b : value->a))
            found = !found || write->place->flags & ES_PLAIN ? es_state_history(c->search->state, write->place) : found;
    }
    return found && !found->is_guessed && es_state_has_changed(c->search->run->arena, c->search->state, found->place)
               ? found
               : NULL;
}

static bool has_same_members(const counting *c, const es_state *returned, const es_write *count)
{
    return es_may_share_entry(c->search, returned) &&
           es_peek(returned, count->place) == es_peek(c->search->state, count->place);
}

static void find_counted_ahead(const counting *c, const es_state *returned, const es_term *change)
{
    es_search *s = c->search;
    const es_write *count = finished_count(c, returned);

    if (!count)
        return;
    ES_EACH(other, s->witnessing->returns)
        if (has_same_members(c, *other, count) &&
            !es_is_surplus(*other, es_subtract(es_count_since_entry(*other, c->count), change)))
            return;
    const es_write *building = es_state_history(returned, c->count);
    es_name name = es_describe_place(s->run, count->place);
    report(c,
           (es_defect){.kind = ES_DEFECT_UNUSABLE,
                       .place = es_search_object(s),
                       .cause = count->trace,
                       .skipped = building ? building->trace : NULL,
                       .reason = es_intern_printf("%s already counts an object that has not been built", name),
                       .fix = es_intern("Build the object first, and count it only after that.")},
           name);
}

/* Whether a block that was reached through pointers on entry still is. */
static bool is_still_reached(const es_search *s, const es_term *root)
{
    if (root->kind != ES_POINTEE || root->a->kind != ES_INITIAL)
        return true;
    ES_EACH(change, s->changes)
        if (es_term_contains(change->value, root->a) && es_root(change->place) != root)
            return true;
    return es_peek(s->state, root->a->a) == root->a && is_still_reached(s, es_root(root->a->a));
}

void es_find_miscounts(es_search *s)
{
    const es_summary *summary = s->run->summary;
    counting c = {.search = s};

    if (!(summary->builds_in_place || summary->destroys_in_place) || !es_search_object(s) || s->state->has_lost_flags)
        return;
    c.destructor = es_own_destructor(s->run);
    if (!c.destructor || !c.destructor->destroys_in_place)
        return;
    ES_EACH(returned, s->witnessing->returns) {
        ES_EACH(cell, &(*returned)->cells) {
            c.count = es_part(cell->root, es_builtin(ES_SLOT_BUILT));
            const es_term *change = es_count_since_entry(s->state, c.count);

            if (!es_is_exact(cell->root) || (cell->root->kind == ES_FRESH && !es_state_find(s->state, cell->root)) ||
                (es_is_constant(es_count_since_entry(*returned, c.count), 0) &&
                 !es_state_history(*returned, c.count)) ||
                es_is_constant(es_peek(s->state, es_block_life(cell->root)), ES_LIFE_ENDED) ||
                !es_may_share_entry(s, *returned) || !is_still_reached(s, cell->root) ||
                (cell->root->kind == ES_FRESH && es_state_find(s->state, cell->root)->is_lost))
                continue;
            if (!find_uncounted(&c, *returned, change))
                find_counted_ahead(&c, *returned, change);
        }
    }
}
