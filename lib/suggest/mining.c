#include "suggest/mining.h"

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
    static const int section[] = {[ES_SUGGEST_INVARIANT] = 0, [ES_SUGGEST_PAIR] = 1, [ES_SUGGEST_FUNCTION] = 2};
    const es_suggestion *a = left;
    const es_suggestion *b = right;
    int order = (a->score < b->score) - (a->score > b->score);

    if (a->kind != b->kind)
        return section[a->kind] - section[b->kind];
    for (uint32_t i = 0; !order && i < a->names.count && i < b->names.count; i++)
        order = strcmp(a->names.items[i], b->names.items[i]);
    return order || !a->rule || !b->rule ? order : strcmp(a->rule, b->rule);
}

void es_suggestions_rank(es_suggestions *suggestions)
{
    ES_SORT(suggestions, by_rank);
}

bool es_is_declared_unobservable(const es_rules *rules, es_name name)
{
    ES_EACH(rule, &rules->unobservable)
        if (es_pattern_matches(rule->match, name))
            return true;
    return false;
}
