/* Mines each kind of rule, keeps the best, and tries those out. */
#include "analysis/query/policy.h"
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

bool es_share_scope(es_name a, es_name b)
{
    size_t length = (size_t)(es_unqualified(a) - a);

    return es_unqualified(b) == b + length && strncmp(a, b, length) == 0;
}

const char *es_names_pattern(es_arena *arena, const es_name *names, uint32_t count)
{
    size_t shared = (size_t)(es_unqualified(names[0]) - names[0]);
    es_buffer pattern = {0};

    if (count == 1)
        return es_name_pattern(arena, names[0]);
    for (uint32_t i = 1; i < count; i++)
        if (!es_share_scope(names[0], names[i]))
            shared = 0;
    es_buffer_puts(&pattern, es_name_pattern(arena, es_intern_n(names[0], shared)));
    for (uint32_t i = 0; i < count; i++)
        es_buffer_printf(&pattern, "%c%s", i ? '|' : '(', es_name_pattern(arena, names[i] + shared));
    es_buffer_putc(&pattern, ')');
    return es_buffer_finish(&pattern, arena);
}

void es_sighting_add(es_arena *arena, es_definitions *list, const es_definition *definition)
{
    if (!list->count || list->items[list->count - 1] != definition)
        ES_PUSH(arena, list, definition);
}

static int by_rank(const void *left, const void *right)
{
    const es_suggestion *a = left;
    const es_suggestion *b = right;
    int order = (a->score < b->score) - (a->score > b->score);

    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    for (uint32_t i = 0; !order && i < a->names.count && i < b->names.count; i++)
        order = strcmp(a->names.items[i], b->names.items[i]);
    return order || !a->rule || !b->rule ? order : strcmp(a->rule, b->rule);
}

void es_suggestions_rank(es_suggestions *suggestions)
{
    ES_SORT(suggestions, by_rank);
}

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
    es_conducts conducts = es_conducts_read(analysis);
    es_suggestions mined = {0};
    es_suggestions all = {0};

    es_mine_fields(analysis, &conducts, &mined);
    keep_best(analysis->arena, &mined, MOST_MINED, &all);
    es_mine_companions(analysis, &conducts, &mined);
    keep_best(analysis->arena, &mined, MOST_MINED, &all);
    es_mine_flags(analysis, &conducts, &mined);
    keep_best(analysis->arena, &mined, MOST_MINED, &all);
    es_mine_pairs(analysis, &conducts, &mined);
    es_mine_setters(analysis, &conducts, &mined);
    keep_best(analysis->arena, &mined, MOST_MINED, &all);
    if (results) {
        es_mine_unknown_callees(analysis, results, &mined);
        drop_paired(&mined, &all);
        keep_best(analysis->arena, &mined, MOST_CALLEES, &all);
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
