/* Derives summaries on demand. A call of a function that is still being interpreted gets an approximation of its
 * summary. Cycles are found as in Tarjan's algorithm, and the first function entered repeats its cycle until every
 * approximation covers the summary derived from it. This terminates: approximations only widen, a costly cycle
 * saturates them, and a function that still changes after ES_MOST_CYCLE_ROUNDS is treated as unknown. */
#include "analysis/solver/scc.h"
#include "analysis/exec/interpret.h"
#include "analysis/exec/object_class.h"
#include "analysis/solver/replay.h"
#include "analysis/summary/packed.h"
#include "analysis/summary/saturate.h"
#include "base/limits.h"

#include <assert.h>

typedef enum progress { UNSEEN, RUNNING, WAITING, STALE, DONE } progress;

/* A summary that was used while its own cycle was open. */
typedef struct use {
    struct es_instance *callee;
    const es_summary *summary;
} use;

typedef struct es_instance {
    const es_function *function;
    es_calling_context calling_context;
    struct es_instance *next; /* of the same function */
    const es_summary *summary;
    const es_summary *approximation; /* set if it is called while being interpreted */
    ES_ARRAY(use) uses;
    es_packed evicted; /* while not resident: the summary if DONE, else the approximation */
    uint32_t evicted_work;
    bool is_resident;
    progress progress;
    uint32_t index, low;
    uint32_t widenings;
} es_instance;

static bool same_context(const es_calling_context *a, const es_calling_context *b)
{
    return a->count == b->count && (!a->count || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

static bool has_bound(const es_calling_context *calling_context)
{
    ES_EACH(entry, calling_context)
        if (es_is_class_bound(entry->value))
            return true;
    return false;
}

static es_instance *instance_of(es_analysis *analysis, const es_function *function,
                                const es_calling_context *calling_context)
{
    es_instance *first = es_map_get(&analysis->solver->instances, function);
    es_instance *last = NULL;
    uint32_t count = 0;
    bool is_bounding = has_bound(calling_context);

    for (es_instance *instance = first; instance; last = instance, instance = instance->next) {
        if (same_context(&instance->calling_context, calling_context))
            return instance;
        count += has_bound(&instance->calling_context) == is_bounding;
    }
    if (is_bounding && count >= ES_MOST_BOUNDING_CONTEXTS) {
        es_context_entry entries[ES_MOST_CONTEXT_ROUNDS * ES_MOST_CONTEXT_REQUESTS + 1];
        es_calling_context rest = {entries, 0, ES_COUNT(entries)};

        ES_EACH(entry, calling_context)
            if (!es_is_class_bound(entry->value))
                ES_PUSH(analysis->arena, &rest, *entry);
        return instance_of(analysis, function, &rest);
    }
    if (count >= ES_MOST_CONTEXTS)
        return first;
    es_instance *instance = ES_NEW(analysis->arena, es_instance);
    *instance = (es_instance){.function = function};
    ES_EACH(entry, calling_context)
        ES_PUSH(analysis->arena, &instance->calling_context, *entry);
    if (last)
        last->next = instance;
    else
        es_map_put(analysis->arena, &analysis->solver->instances, function, instance);
    return instance;
}

static const es_summary *consult(es_analysis *analysis, es_instance *instance);

static bool has_same_inputs(es_analysis *analysis, es_instance *instance)
{
    uint32_t count = instance->uses.count;

    for (uint32_t i = 0; i < count; i++)
        if (consult(analysis, instance->uses.items[i].callee) != instance->uses.items[i].summary)
            return false;
    return instance->summary != NULL;
}

static void widen_approximation(es_analysis *analysis, es_instance *instance)
{
    es_summary *wider = es_arena_copy(
        analysis->summaries,
        es_summary_ensure_unpacked(analysis, instance->function, instance->summary, ES_MISSING_NOTHING), sizeof *wider);

    wider->condensed = NULL;
    wider->packed = (es_packed){0};
    bool has_grown = analysis->solver->is_saturating || instance->approximation->is_saturated
                         ? es_summary_saturate(analysis, instance->function, instance->approximation, wider)
                         : es_summary_widen(analysis->summaries, instance->approximation, wider, instance->widenings);

    if (!has_grown)
        return;
    analysis->solver->changes++;
    instance->approximation = wider;
    if (++instance->widenings > ES_MOST_CYCLE_ROUNDS)
        instance->approximation = es_give_up(analysis, instance->function);
}

/* Saturating an approximation that already covers its summary would only cost another round. */
static bool is_covered(es_analysis *analysis, es_instance *instance)
{
    es_summary wider = *es_summary_ensure_unpacked(analysis, instance->function, instance->summary, ES_MISSING_NOTHING);

    return !instance->approximation->is_saturated &&
           !es_summary_widen(analysis->summaries, instance->approximation, &wider, instance->widenings);
}

static bool is_same_for_callers(es_analysis *analysis, const es_function *function, const es_summary *a,
                                const es_summary *b)
{
    if (a->packed.digest && a->packed.digest == b->packed.digest)
        return true;
    return es_summary_equal(es_summary_ensure_unpacked(analysis, function, a, ES_MISSING_NOTHING),
                            es_summary_ensure_unpacked(analysis, function, b, ES_MISSING_NOTHING));
}

static void derive(es_analysis *analysis, es_instance *instance)
{
    es_instance *caller = analysis->solver->current;
    uint64_t changes = analysis->solver->changes;

    analysis->solver->current = instance;
    instance->progress = RUNNING;
    if (!has_same_inputs(analysis, instance)) {
        instance->uses.count = 0;
        es_summary *summary = es_summary_cache_interpret(analysis, instance->function, &instance->calling_context);

        /* Keep the old address if callers can see no difference, so that they need not be derived again. */
        if (instance->summary && is_same_for_callers(analysis, instance->function, instance->summary, summary))
            *(es_summary *)instance->summary = *summary;
        else
            instance->summary = summary;
    }
    bool may_end_cycle =
        analysis->solver->is_saturating && instance->low == instance->index && analysis->solver->changes == changes;
    if (instance->approximation && instance->widenings <= ES_MOST_CYCLE_ROUNDS &&
        !(may_end_cycle && is_covered(analysis, instance)))
        widen_approximation(analysis, instance);
    instance->progress = WAITING;
    analysis->solver->current = caller;
}

/* A recursion that neither returns nor throws would end every path through its callers. */
static void give_up_on_endless(es_analysis *analysis, uint32_t bottom)
{
    for (uint32_t i = bottom; i < analysis->solver->stack.count; i++) {
        es_instance *member = analysis->solver->stack.items[i];
        const es_summary *known = member->approximation;

        if (!known || known->returns.count || known->throws.count || member->progress == STALE ||
            member->function->is_noreturn || member->widenings > ES_MOST_CYCLE_ROUNDS)
            continue;
        member->approximation = es_give_up(analysis, member->function);
        member->widenings = ES_MOST_CYCLE_ROUNDS + 1;
        analysis->solver->changes++;
    }
}

static void solve(es_analysis *analysis, es_instance *instance)
{
    uint32_t bottom = analysis->solver->stack.count;
    bool was_saturating = analysis->solver->is_saturating;
    uint64_t work = 0;

    instance->index = instance->low = ++analysis->solver->next_index;
    instance->summary = NULL;
    instance->uses.count = 0;
    ES_PUSH(analysis->arena, &analysis->solver->stack, instance);
    analysis->solver->is_saturating = false;
    for (uint32_t round = 0;; round++) {
        uint64_t changes = analysis->solver->changes;

        derive(analysis, instance);
        if (instance->low < instance->index) {
            analysis->solver->is_saturating = was_saturating;
            return;
        }
        if (analysis->solver->changes == changes)
            give_up_on_endless(analysis, bottom);
        if (analysis->solver->changes == changes ||
            (!instance->approximation && analysis->solver->stack.count == bottom + 1))
            break;
        for (uint32_t i = bottom; i < analysis->solver->stack.count; i++) {
            work += analysis->solver->stack.items[i]->summary->work;
            analysis->solver->stack.items[i]->progress = STALE;
        }
        analysis->solver->is_saturating = work > ES_MOST_PRECISE_CYCLE_WORK || round >= ES_MOST_CYCLE_ROUNDS / 2;
    }
    analysis->solver->is_saturating = was_saturating;
    /* An instance that the last round did not reach has used outdated summaries, so it starts again on its next use. */
    for (uint32_t i = bottom; i < analysis->solver->stack.count; i++)
        analysis->solver->stack.items[i]->progress =
            analysis->solver->stack.items[i]->progress == STALE ? UNSEEN : DONE;
    analysis->solver->stack.count = bottom;
}

static void make_resident(es_analysis *analysis, es_instance *instance)
{
    instance->is_resident = true;
    ES_PUSH(analysis->summaries, &analysis->solver->resident, instance);
    if (!instance->evicted.bytes)
        return;
    es_summary *summary = ES_NEW(analysis->summaries, es_summary);

    *summary = (es_summary){.work = instance->evicted_work, .packed = instance->evicted, .missing = ES_MISSING_ALL};
    if (instance->progress == DONE)
        instance->summary = summary;
    else
        instance->approximation = es_summary_ensure_unpacked(analysis, instance->function, summary, ES_MISSING_NOTHING);
}

static void evict(es_analysis *analysis, es_instance *instance)
{
    const es_summary *summary = instance->progress == DONE ? instance->summary : instance->approximation;
    es_buffer bytes = {0};

    if (summary) {
        instance->evicted = summary->packed;
        instance->evicted_work = (uint32_t)summary->work;
    }
    if (summary && !summary->packed.bytes) {
        uint64_t digest = es_summary_pack(summary, &bytes);

        instance->evicted =
            (es_packed){es_arena_copy(analysis->arena, bytes.bytes, bytes.size), (uint32_t)bytes.size, digest};
    }
    es_buffer_free(&bytes);
    instance->summary = instance->approximation = NULL;
    memset(&instance->uses, 0, sizeof instance->uses);
    instance->is_resident = false;
}

void es_summaries_evict(es_analysis *analysis)
{
    assert(!analysis->solver->current);
    if (analysis->summaries->total < analysis->scope->summary_bytes)
        return;
    ES_EACH(instance, &analysis->solver->resident)
        evict(analysis, *instance);
    memset(&analysis->solver->resident, 0, sizeof analysis->solver->resident);
    es_arena_free(analysis->summaries);
    es_memory_trim();
}

static const es_summary *consult(es_analysis *analysis, es_instance *instance)
{
    es_instance *caller = analysis->solver->current;

    if (!instance->is_resident)
        make_resident(analysis, instance);
    if (instance->progress == UNSEEN)
        solve(analysis, instance);
    else if (instance->progress == STALE)
        derive(analysis, instance);
    else if (instance->progress == RUNNING && !instance->approximation)
        instance->approximation = &analysis->solver->bottom_summary;
    if (instance->progress != DONE && caller && instance->low < caller->low)
        caller->low = instance->low;
    return instance->progress == RUNNING ? instance->approximation : instance->summary;
}

const es_summary *es_summary_maybe_packed(es_analysis *analysis, const es_function *function,
                                          const es_calling_context *calling_context)
{
    es_instance *instance = instance_of(analysis, function, calling_context);
    es_instance *caller = analysis->solver->current;
    const es_summary *summary = consult(analysis, instance);

    if (instance->progress == DONE || !caller)
        return summary;
    ES_EACH(known, &caller->uses)
        if (known->callee == instance)
            return summary;
    ES_PUSH(analysis->summaries, &caller->uses, (use){instance, summary});
    return summary;
}

static const es_summary *summary_of(es_analysis *analysis, const es_function *function,
                                    const es_calling_context *calling_context, es_missing_parts may_miss)
{
    static const es_calling_context none;
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);

    calling_context = calling_context ? calling_context : &none;
    const es_summary *summary = es_summary_ensure_unpacked(
        analysis, function, es_summary_maybe_packed(analysis, function, calling_context), may_miss);
    if ((analysis->dependencies = dependencies))
        es_note_summary(analysis, function, calling_context, summary);
    return summary;
}

const es_summary *es_summary_for(es_analysis *analysis, const es_function *function,
                                 const es_calling_context *calling_context)
{
    return summary_of(analysis, function, calling_context, ES_MISSING_NOTHING);
}

const es_summary *es_summary_without_outcomes(es_analysis *analysis, const es_function *function)
{
    return summary_of(analysis, function, NULL, ES_MISSING_OUTCOMES);
}

const es_summary *es_summary_ensure_unpacked(es_analysis *analysis, const es_function *function,
                                             const es_summary *summary, es_missing_parts may_miss)
{
    if (summary->missing <= may_miss)
        return summary;
    es_summary whole = {.work = summary->work, .packed = summary->packed, .missing = may_miss};

    if (!es_summary_unpack(analysis, &whole)) {
        /* What this run has packed always unpacks, so this is a forged record that got past the cache's checksum. */
        assert(analysis->solver->cache);
        whole = *es_give_up(analysis, function);
    }
    *(es_summary *)summary = whole;
    return summary;
}
