/* Exceptions: those in flight, those being handled, and the last one swallowed. Owns `thrown`, `handler` and
 * `swallowed`. */
#include "analysis/state/component.h"

static void copy(es_arena *arena, es_state *state, bool is_lasting)
{
    ES_COPY_SHARED_LIST(arena, &state->thrown, is_lasting);
}

static const es_handler *join_handlers(es_arena *arena, const es_handler *a, const es_handler *b)
{
    if (a == b || !a || !b)
        return a ? a : b;
    es_handler *joined = es_arena_copy(arena, a, sizeof *a);
    ES_EACH(thrown, &b->thrown)
        es_thrown_add(arena, &joined->thrown, *thrown);
    joined->outer = join_handlers(arena, a->outer, b->outer);
    return joined;
}

static void join(const es_joining *how, es_state *into)
{
    into->handler = join_handlers(how->arena, into->handler, how->from->handler);
    into->swallowed = into->swallowed ? into->swallowed : how->from->swallowed;
    ES_EACH(thrown, &how->from->thrown)
        es_thrown_add(how->arena, &into->thrown, *thrown);
}

static bool equal(const es_state *a, const es_state *b)
{
    return es_same_exceptions(a, b) && !a->swallowed == !b->swallowed;
}

static void hash(const es_state *state, const es_changes *changes, es_partition_key *key)
{
    (void)changes;
    key->flags += state->swallowed ? 2 : 0;
}

static void leave(es_arena *arena, es_state *state)
{
    (void)arena;
    state->handler = NULL;
    state->swallowed = NULL;
}

static bool apply(es_application *call, es_state *next)
{
    if (call->callee->thrown.count)
        next->thrown = (es_thrown_list){0};
    ES_EACH(thrown, &call->callee->thrown) {
        es_thrown mine = *thrown;

        mine.trace = call->trace(call, thrown->trace);
        if (thrown->cause != ES_CAUSE_CURRENT || !call->handled.count)
            es_thrown_add(call->arena, &next->thrown, mine);
        else
            ES_EACH(handled, &call->handled)
                es_thrown_add(call->arena, &next->thrown, *handled);
    }
    return true;
}

static void code(es_codec *c, es_state *state)
{
    ES_CODE_ARRAY(c, &state->thrown, es_code_thrown);
}

const es_component es_exceptions_component = {.name = "exceptions",
                                              .copy = copy,
                                              .join = join,
                                              .equal = equal,
                                              .hash = hash,
                                              .leave = leave,
                                              .apply = apply,
                                              .code = code};
