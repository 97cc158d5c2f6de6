/* A value that is set and then reset through one function, with other calls between: `set_busy(true)` and
 * `set_busy(false)`, or a last call that passes what was saved from the same object. */
#include "suggest/mining.h"
#include "suggest/words.h"

static bool is_setter(es_arena *arena, const es_call_made *call)
{
    es_names words = es_words_of(arena, call->callee->name);

    return !call->is_on_local && words.count &&
           (strcmp(words.items[0], "set") == 0 || strcmp(words.items[0], "enable") == 0);
}

static bool is_reset(const es_conduct *conduct, const es_call_made *set)
{
    bool has_work = false;

    for (const es_call_made *later = set + 1; later < conduct->calls.items + conduct->calls.count; later++) {
        if (later->callee != set->callee || later->receiver != set->receiver)
            has_work = true;
        else if (has_work &&
                 (later->passes_local ? !set->passes_local : later->constant && later->constant != set->constant))
            return true;
    }
    return false;
}

static es_suggestion *suggestion_for(es_arena *arena, es_suggestions *list, es_name setter)
{
    es_suggestion made = {
        .kind = ES_SUGGEST_SETTER,
        .why = es_arena_printf(arena, "%s sets a value and later resets it; an exception in between skips the reset.",
                               setter)};

    ES_EACH(known, list)
        if (known->names.items[0] == setter)
            return known;
    ES_PUSH(arena, &made.names, setter);
    ES_PUSH(arena, list, made);
    return &list->items[list->count - 1];
}

void es_mine_setters(es_analysis *analysis, const es_conducts *conducts, es_suggestions *out)
{
    es_arena scratch = {0};

    ES_EACH(conduct, conducts) {
        const es_definition *definition = conduct->function->definition;

        ES_EACH(call, &conduct->calls) {
            if (!is_setter(&scratch, call) || !is_reset(conduct, call))
                continue;
            es_suggestion *found = suggestion_for(analysis->arena, out, call->callee->name);
            if (!found->seen_in.count || found->seen_in.items[found->seen_in.count - 1] != definition)
                ES_PUSH(analysis->arena, &found->seen_in, definition);
            found->score = found->seen_in.count;
        }
    }
    es_arena_free(&scratch);
}
