/* A value that is set and then reset through one function, with other calls between: `set_busy(true)` and
 * `set_busy(false)`, or a last call that passes what was saved from the same object. */
#include "suggest/mining.h"
#include "suggest/words.h"

static bool is_setter(es_analysis *analysis, es_arena *scratch, const es_call_made *call)
{
    es_names words = es_words_of(scratch, call->callee->name);

    if (call->is_on_local || !es_words_include(&words, call->receiver ? 1 : 3, "set enable bind"))
        return false;
    es_function_view matched = es_view_function(analysis, call->callee);
    return !matched.is_in_pair && !matched.is_unobservable;
}

/* The last argument as written, when that is one of the literals that a value is reset to. */
static const char *literal_of(const es_call_made *call)
{
    static const char *const literals[] = {"\"\"", "false", "true", "nullptr", "NULL", "0"};

    for (size_t i = 0; call->text && i < ES_COUNT(literals); i++) {
        size_t length = strlen(literals[i]);

        for (const char *at = strstr(call->text, literals[i]); at; at = strstr(at + 1, literals[i]))
            if (at > call->text && strchr("(, ", at[-1]) && at[length] == ')' && !at[length + strspn(at + length, ")")])
                return literals[i];
    }
    return NULL;
}

static const es_call_made *reset_of(const es_profile *profile, const es_call_made *set)
{
    bool has_work = false;

    for (const es_call_made *later = set + 1; later < profile->calls.items + profile->calls.count; later++) {
        if (later->callee->name != set->callee->name || later->receiver != set->receiver)
            has_work = true;
        else if (has_work &&
                 (later->passes_local ? !set->passes_local : literal_of(later) && literal_of(later) != literal_of(set)))
            return later;
    }
    return NULL;
}

/* NULL when the setter is half of another pair. */
static es_suggestion *suggestion_for(es_arena *arena, es_suggestions *list, es_name setter)
{
    es_suggestion made = {.kind = ES_SUGGEST_PAIR,
                          .why = "Sets a value and later resets it; an exception in between skips the reset."};

    ES_EACH(known, list)
        ES_EACH(name, &known->names)
            if (*name == setter)
                return known->names.items[0] == known->names.items[1] ? known : NULL;
    ES_PUSH(arena, &made.names, setter);
    ES_PUSH(arena, &made.names, setter);
    ES_PUSH(arena, list, made);
    return &list->items[list->count - 1];
}

static void note_reset(es_arena *arena, es_suggestion *found, const es_profile *profile, const es_call_made *reset)
{
    const char *name = es_name_pattern(arena, reset->callee->name);
    const char *with = literal_of(reset) ? es_intern_printf(".*[(, ]%s\\)+", literal_of(reset)) : NULL;

    /* If the resets pass different values, the rule gets no `release_with` and relies on the order of the calls. */
    found->release_with = !found->seen_in.count || found->release_with == with ? with : NULL;
    es_sighting_add(arena, &found->seen_in, profile->function->definition);
    found->score = 50 * (found->seen_in.count < 6 ? found->seen_in.count : 6);
    found->rule = es_arena_printf(arena, "{acquire: '%s', release: '%s'%s}", name, name,
                                  found->release_with ? es_arena_printf(arena, ", release_with: '%s'", with) : "");
}

void es_mine_setters(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out)
{
    es_arena scratch = {0};

    ES_EACH(profile, profiles) {
        ES_EACH(call, &profile->calls) {
            const es_call_made *reset = is_setter(analysis, &scratch, call) ? reset_of(profile, call) : NULL;
            es_suggestion *found = reset ? suggestion_for(es_inspect_arena(analysis), out, call->callee->name) : NULL;

            if (found)
                note_reset(es_inspect_arena(analysis), found, profile, reset);
        }
    }
    es_arena_free(&scratch);
}
