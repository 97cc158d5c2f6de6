/* Mines each kind of rule, keeps the best, and tries those out. */
#include "suggest/mining.h"

#include "base/limits.h"

static void keep_best(es_arena *arena, es_suggestions *mined, uint32_t most, es_suggestions *out)
{
    es_suggestions_rank(mined);
    for (uint32_t i = 0; i < mined->count && i < most; i++)
        ES_PUSH(arena, out, mined->items[i]);
    *mined = (es_suggestions){0};
}

/* A `functions` rule would hide what a pair says of the same function. */
static void drop_paired(es_suggestions *callees, const es_suggestions *kept)
{
    uint32_t count = 0;

    ES_EACH(callee, callees) {
        bool is_paired = false;

        ES_EACH(other, kept)
            ES_EACH(name, &other->names)
                is_paired |= other->kind == ES_SUGGEST_PAIR && *name == callee->names.items[0];
        if (!is_paired)
            callees->items[count++] = *callee;
    }
    callees->count = count;
}

es_suggestions es_suggest(es_analysis *analysis, const es_results *results)
{
    es_profiles profiles = es_profiles_read(analysis);
    es_suggestions mined = {0};
    es_suggestions all = {0};

    es_mine_fields(analysis, &profiles, &mined);
    keep_best(es_inspect_arena(analysis), &mined, ES_MOST_SUGGESTIONS, &all);
    es_mine_companions(analysis, &profiles, &mined);
    keep_best(es_inspect_arena(analysis), &mined, ES_MOST_SUGGESTIONS, &all);
    es_mine_flags(analysis, &profiles, &mined);
    keep_best(es_inspect_arena(analysis), &mined, ES_MOST_SUGGESTIONS, &all);
    es_mine_pairs(analysis, &profiles, &mined);
    es_mine_setters(analysis, &profiles, &mined);
    keep_best(es_inspect_arena(analysis), &mined, ES_MOST_SUGGESTIONS, &all);
    if (results) {
        es_mine_unknown_callees(analysis, results, &mined);
        drop_paired(&mined, &all);
        keep_best(es_inspect_arena(analysis), &mined, ES_MOST_CALLEE_SUGGESTIONS, &all);
    }
    if (results && all.count)
        es_trial_run(analysis, results, &all);
    /* A rule that finds something is worth reading first. */
    ES_EACH(suggestion, &all)
        if (suggestion->kind != ES_SUGGEST_FUNCTION && suggestion->turn_none.count)
            suggestion->score *= 2;
    es_suggestions_rank(&all);
    return all;
}
