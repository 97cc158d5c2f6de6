/* Dirty flags: a bool that one function raises, and another reads and then clears around some work. */
#include "suggest/mining.h"
#include "suggest/words.h"

typedef struct flag {
    es_name name;
    es_definitions clearers;
    bool is_raised_elsewhere;
} flag;

static bool does(const es_profile *profile, const es_flag_use *end, es_flag_use wanted)
{
    for (const es_flag_use *use = profile->flags.items; use < end; use++)
        if (use->field == wanted.field && use->how == wanted.how)
            return true;
    return false;
}

static void note_use(es_arena *arena, flag *f, const es_profile *profile, const es_flag_use *use)
{
    const es_flag_use *end = profile->flags.items + profile->flags.count;

    if (use->how == ES_FLAG_RAISED && !does(profile, end, (es_flag_use){f->name, ES_FLAG_CLEARED}))
        f->is_raised_elsewhere = true;
    if (use->how == ES_FLAG_CLEARED && profile->calls.count && does(profile, use, (es_flag_use){f->name, ES_FLAG_READ}))
        es_sighting_add(arena, &f->clearers, profile->function->definition);
}

static bool is_declared(const es_rules *rules, es_name name)
{
    ES_EACH(rule, &rules->invariants)
        if (rule->dirty && es_patterns_match(&rule->fields, name))
            return true;
    return es_is_declared_unobservable(rules, name);
}

static es_suggestion describe(es_arena *arena, const flag *f)
{
    es_names words = es_words_of(arena, f->name);
    bool is_named =
        es_words_include(&words, words.count, "dirty changed modified stale pending need needs rebuild refresh force");
    es_suggestion made = {
        .kind = ES_SUGGEST_INVARIANT, .dirty = true, .score = is_named ? 400 : 60, .seen_in = f->clearers};

    ES_PUSH(arena, &made.names, f->name);
    made.why = es_arena_printf(arena, "Raised in one function, and read and cleared in another%s.",
                               is_named ? "; its name says that work is due" : "");
    made.rule =
        es_arena_printf(arena, "{name: '%s is cleared only once its work is done', fields: ['%s'], dirty: true}",
                        es_unqualified(f->name), es_name_pattern(arena, f->name));
    return made;
}

void es_mine_flags(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out)
{
    es_arena *arena = es_inspect_arena(analysis);
    es_map by_name = {0};
    ES_ARRAY(flag *) flags = {0};

    ES_EACH(profile, profiles) {
        ES_EACH(use, &profile->flags) {
            flag *f = es_map_get(&by_name, use->field);

            if (!f) {
                f = es_arena_copy(arena, &(flag){.name = use->field}, sizeof *f);
                es_map_put(arena, &by_name, f->name, f);
                ES_PUSH(arena, &flags, f);
            }
            note_use(arena, f, profile, use);
        }
    }
    ES_EACH(f, &flags)
        if ((*f)->is_raised_elsewhere && (*f)->clearers.count && !is_declared(es_inspect_rules(analysis), (*f)->name))
            ES_PUSH(arena, out, describe(arena, *f));
}
