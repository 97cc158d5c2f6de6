#include "analysis/trace.h"

#include "analysis/engine.h"

enum { DEEPEST_TRACE = 24, MOST_THROWN = 24, MOST_DOUBTS = 8, MOST_DEFECTS = 4 };

static const es_trace **slot_of(const es_analysis *analysis, const es_trace *wanted)
{
    uint64_t at = es_stir(es_stir(es_stir(1, (uintptr_t)wanted->function), wanted->site), (uintptr_t)wanted->inner);

    for (;; at++) {
        const es_trace **slot = &analysis->traces.items[at & (analysis->traces.room - 1)];

        if (!*slot ||
            ((*slot)->function == wanted->function && (*slot)->site == wanted->site && (*slot)->inner == wanted->inner))
            return slot;
    }
}

static void grow_traces(es_analysis *analysis)
{
    const es_trace **old = analysis->traces.items;
    uint32_t room = analysis->traces.room;

    analysis->traces.room = room ? 2 * room : 1024;
    analysis->traces.items = ES_NEW_ARRAY(analysis->arena, const es_trace *, analysis->traces.room);
    for (uint32_t i = 0; i < room; i++)
        if (old[i])
            *slot_of(analysis, old[i]) = old[i];
    es_arena_release(analysis->arena, (void *)old, room * sizeof(const es_trace *));
}

const es_trace *es_trace_make(es_analysis *analysis, const es_function *function, uint32_t site, const es_trace *inner)
{
    uint32_t depth = 0;

    /* A very long way is cut short in the middle: its start and its end tell most. */
    for (const es_trace *step = inner; step; step = step->inner)
        depth++;
    if (depth >= DEEPEST_TRACE)
        inner = inner->inner;
    if (analysis->traces.count >= analysis->traces.room / 2)
        grow_traces(analysis);
    const es_trace wanted = {function, site, inner};
    const es_trace **slot = slot_of(analysis, &wanted);

    if (!*slot) {
        *slot = es_arena_copy(analysis->arena, &wanted, sizeof wanted);
        analysis->traces.count++;
    }
    return *slot;
}

#define PUSH_UNSHARED(arena, list, item) \
    do {                                 \
        (list)->room = 0;                \
        ES_RESERVE(arena, list, 1);      \
        ES_PUSH(arena, list, item);      \
    } while (0)

bool es_thrown_add(es_arena *arena, es_thrown_list *list, es_thrown thrown)
{
    if (list->count >= MOST_THROWN)
        thrown.name = thrown.type = NULL;
    ES_EACH(known, list)
        if (known->cause == thrown.cause && known->name == thrown.name && known->type == thrown.type)
            return false;
    PUSH_UNSHARED(arena, list, thrown);
    return true;
}

bool es_doubts_add(es_arena *arena, es_doubts *list, es_doubt doubt)
{
    uint32_t alike = 0;

    ES_EACH(known, list) {
        if (known->kind == doubt.kind && known->subject == doubt.subject)
            return false;
        alike += (known->kind == ES_DOUBT_RULE) == (doubt.kind == ES_DOUBT_RULE);
    }
    if (alike >= MOST_DOUBTS)
        return false;
    PUSH_UNSHARED(arena, list, doubt);
    return true;
}

bool es_defects_add(es_arena *arena, es_defects *list, es_defect defect)
{
    uint32_t alike = 0;
    bool is_guess = defect.thrown.cause == ES_CAUSE_GUESS;

    ES_EACH(known, list) {
        if (known->is_swallowed != defect.is_swallowed || (known->thrown.cause == ES_CAUSE_GUESS) != is_guess)
            continue;
        if (known->key == defect.key && known->holder == defect.holder)
            return false;
        /* A function's own defects are not crowded out by its callees'. */
        alike += defect.thrown.trace->function != defect.holder || known->holder == defect.holder;
    }
    if (alike >= MOST_DEFECTS)
        return false;
    PUSH_UNSHARED(arena, list, defect);
    return true;
}

const es_thrown *es_thrown_best(const es_thrown_list *list)
{
    const es_thrown *best = list->items;

    ES_EACH(thrown, list)
        if (thrown->cause < best->cause)
            best = thrown;
    return best;
}
