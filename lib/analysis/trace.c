#include "analysis/trace.h"

enum { MOST_THROWN = 24, MOST_DOUBTS = 8, MOST_DEFECTS = 4 };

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
