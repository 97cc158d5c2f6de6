/* The write history: where each place that outlives the call was changed, and changed back. Owns `writes`. */
#include "analysis/state/alias.h"
#include "analysis/state/component.h"

static void copy(es_arena *arena, es_state *state, bool is_lasting)
{
    ES_COPY_LIST(arena, &state->writes, is_lasting);
}

/* A write that stands outranks one that was undone, and a certain one outranks a guess. */
static void join_write(es_write *mine, const es_write *theirs)
{
    es_write joined =
        (mine->undo && !theirs->undo) || (mine->is_guessed && !theirs->is_guessed && !theirs->undo) ? *theirs : *mine;

    joined.id = es_id_join(mine->id, theirs->id);
    joined.stale = es_id_join(mine->stale, theirs->stale);
    joined.is_relative = mine->is_relative && theirs->is_relative;
    joined.is_raw = mine->is_raw && theirs->is_raw;
    joined.is_merged = mine->is_merged || theirs->is_merged || mine->trace != theirs->trace;
    joined.is_crossed = mine->is_crossed || theirs->is_crossed;
    if (mine->undo && theirs->undo) {
        joined.is_raised = mine->is_raised || theirs->is_raised;
        joined.is_guessed = mine->is_guessed && theirs->is_guessed;
    }
    *mine = joined;
}

/* A place that only one path wrote is stale if the other path may have clobbered it. */
static void join(const es_joining *how, es_state *into)
{
    const es_state *from = how->from;
    ES_ARRAY(es_write) added = {0};

    ES_EACH(theirs, &from->writes) {
        es_write write = *theirs;

        if (es_state_history(into, write.place))
            continue;
        write.stale = write.stale ? write.stale : es_clobbered_by(how->before, write.place, write.type);
        ES_PUSH(how->arena, &added, write);
    }
    ES_EACH(mine, &into->writes) {
        const es_write *theirs = es_state_history(from, mine->place);

        if (theirs)
            join_write(mine, theirs);
        else if (!mine->stale)
            mine->stale = es_clobbered_by(from, mine->place, mine->type);
    }
    ES_EACH(write, &added)
        ES_PUSH(how->arena, &into->writes, *write);
}

static bool writes_equal(const es_write *a, const es_write *b)
{
    return b && a->type == b->type && !a->undo == !b->undo && !a->stale == !b->stale &&
           a->is_guessed == b->is_guessed && a->is_relative == b->is_relative && a->is_crossed == b->is_crossed &&
           a->is_merged == b->is_merged && a->is_raised == b->is_raised && a->is_lowered == b->is_lowered &&
           a->is_raw == b->is_raw;
}

static bool equal(const es_state *a, const es_state *b)
{
    ES_EACH(write, &a->writes)
        if (!writes_equal(es_state_history(a, write->place), es_state_history(b, write->place)))
            return false;
    return a->writes.count == b->writes.count;
}

static void rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    uint32_t count = state->writes.count;

    (void)arena;
    (void)values;
    state->writes.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        es_write write = state->writes.items[i];
        es_targets targets;

        es_targets_of(es_rewrite(places, write.place), &targets);
        es_write *known = targets.count ? es_state_history(state, targets.items[0]) : NULL;
        if (known)
            known->is_raw &= write.is_raw;
        if (targets.count && !es_is_private_root(es_root(targets.items[0])) && !known) {
            write.place = targets.items[0];
            state->writes.items[state->writes.count++] = write;
        }
    }
}

static void retire_ids(es_state *state, int64_t first_id)
{
    ES_EACH(write, &state->writes) {
        es_id_retire(&write->id, first_id);
        es_id_retire(&write->stale, first_id);
    }
}

/* Writes that were undone are dropped, unless a caller's aliases may show that they were not. */
static void trim(es_state *state)
{
    if (!es_state_has_crossed_write(state))
        ES_KEEP_IF(write, &state->writes, es_state_find(state, es_root(write->place)));
}

static bool apply(es_application *call, es_state *next)
{
    call->replay_writes(call, next);
    return true;
}

static void code(es_codec *c, es_state *state)
{
    ES_CODE_ARRAY(c, &state->writes, es_code_write);
}

const es_component es_history_component = {.name = "history",
                                           .copy = copy,
                                           .join = join,
                                           .equal = equal,
                                           .rewrite = rewrite,
                                           .retire_ids = retire_ids,
                                           .trim = trim,
                                           .apply = apply,
                                           .code = code};
