/* Interns traces. */
#include "analysis/query/lookup.h"

#include "base/limits.h"

static const es_trace **slot_of(const es_analysis *analysis, const es_trace *key)
{
    uint64_t at = es_stir(es_stir(es_stir(1, (uintptr_t)key->function), key->site), (uintptr_t)key->inner);

    for (;; at++) {
        const es_trace **slot = &analysis->traces.items[at & (analysis->traces.room - 1)];

        if (!*slot ||
            ((*slot)->function == key->function && (*slot)->site == key->site && (*slot)->inner == key->inner))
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

    /* A very long trace loses calls from its middle, because its start and its end are the most informative. */
    for (const es_trace *step = inner; step; step = step->inner)
        depth++;
    if (depth >= ES_DEEPEST_TRACE)
        inner = inner->inner;
    if (analysis->traces.count >= analysis->traces.room / 2)
        grow_traces(analysis);
    const es_trace key = {function, site, inner};
    const es_trace **slot = slot_of(analysis, &key);

    if (!*slot) {
        *slot = es_arena_copy(analysis->arena, &key, sizeof key);
        analysis->traces.count++;
    }
    return *slot;
}
