/* Mines each kind of rule, keeps the best, and tries those out. */
#include "suggest/mining.h"

enum { MOST_MINED = 100, MOST_CALLEES = 20 };

const char *es_name_pattern(es_arena *arena, es_name name)
{
    es_buffer pattern = {0};

    for (const char *at = name; *at; at++) {
        if (strchr("\\^$.|?*+()[]{}", *at))
            es_buffer_putc(&pattern, '\\');
        if (*at == '\'')
            es_buffer_puts(&pattern, "\\x27");
        else
            es_buffer_putc(&pattern, *at);
    }
    return es_buffer_finish(&pattern, arena);
}

static int by_rank(const void *left, const void *right)
{
    const es_suggestion *a = left;
    const es_suggestion *b = right;
    int order = (a->score < b->score) - (a->score > b->score);

    for (uint32_t i = 0; !order && i < a->names.count && i < b->names.count; i++)
        order = strcmp(a->names.items[i], b->names.items[i]);
    return order;
}

void es_suggestions_rank(es_suggestions *suggestions)
{
    ES_SORT(suggestions, by_rank);
}

static void keep_best(es_analysis *analysis, const es_results *results, es_suggestions *mined, es_suggestions *out)
{
    if (!mined->count)
        return;
    es_suggestion_kind kind = mined->items[0].kind;
    uint32_t most = kind == ES_SUGGEST_FUNCTION ? MOST_CALLEES : MOST_MINED;
    es_suggestions_rank(mined);
    if (mined->count > most)
        mined->count = most;
    if (kind != ES_SUGGEST_SETTER)
        es_trial_run(analysis, results, mined);
    /* A rule that finds something is worth reading first. */
    ES_EACH(suggestion, mined)
        if (kind != ES_SUGGEST_FUNCTION && suggestion->turn_none.count)
            suggestion->score *= 2;
    es_suggestions_rank(mined);
    ES_EACH(suggestion, mined)
        ES_PUSH(analysis->arena, out, *suggestion);
}

es_suggestions es_suggest(es_analysis *analysis, const es_results *results)
{
    es_conducts conducts = es_conducts_read(analysis);
    es_suggestions mined[ES_SUGGEST_SETTER + 1] = {0};
    es_suggestions all = {0};

    es_mine_fields(analysis, &conducts, &mined[ES_SUGGEST_INVARIANT]);
    es_mine_pairs(analysis, &conducts, &mined[ES_SUGGEST_PAIR]);
    es_mine_unknown_callees(analysis, results, &mined[ES_SUGGEST_FUNCTION]);
    es_mine_setters(analysis, &conducts, &mined[ES_SUGGEST_SETTER]);
    for (size_t i = 0; i < ES_COUNT(mined); i++)
        keep_best(analysis, results, &mined[i], &all);
    return all;
}
