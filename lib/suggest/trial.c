/* A second analysis with the suggested rules, and each changed level traced to the suggestion behind it. */
#include "suggest/mining.h"

#include <assert.h>

typedef struct trial {
    es_arena *arena;
    es_rules rules;
    es_patterns patterns;
    es_analysis *analysis;
} trial;

static es_pattern *compile(trial *t, const char *text)
{
    es_pattern *pattern = es_pattern_new(t->arena, text, (es_location){0});

    ES_PUSH(t->arena, &t->patterns, pattern);
    return pattern;
}

static es_pattern *pattern_for(trial *t, const es_name *names, uint32_t count)
{
    return compile(t, es_names_pattern(t->arena, names, count));
}

static void adopt(trial *t, es_analysis *analysis, const es_suggestion *suggestion)
{
    es_origin origin = {.at = {.file = es_intern("a suggestion")}};
    const es_name *names = suggestion->names.items;
    uint32_t count = suggestion->names.count;

    if (suggestion->kind == ES_SUGGEST_INVARIANT) {
        /* The name is a defect's key, so it must tell the invariants apart. */
        es_invariant_rule rule = {.origin = origin, .name = suggestion->rule, .dirty = suggestion->dirty};

        if (suggestion->calls.count) {
            ES_PUSH(t->arena, &rule.fields, pattern_for(t, names, count));
            ES_PUSH(t->arena, &rule.calls, pattern_for(t, suggestion->calls.items, suggestion->calls.count));
        } else {
            ES_EACH(name, &suggestion->names)
                ES_PUSH(t->arena, &rule.fields, pattern_for(t, name, 1));
        }
        ES_PUSH(t->arena, &t->rules.invariants, rule);
    } else if (suggestion->kind == ES_SUGGEST_PAIR) {
        es_pair_rule rule = {.origin = origin, .if_true = suggestion->if_true};

        rule.acquire = pattern_for(t, names, count - 1);
        rule.release = pattern_for(t, names + count - 1, 1);
        rule.release_with = suggestion->release_with ? compile(t, suggestion->release_with) : NULL;
        ES_PUSH(t->arena, &t->rules.pairs, rule);
    } else {
        es_function_rule rule;

        es_propose_rule(analysis, names[0], &rule);
        rule.origin = origin;
        rule.match = pattern_for(t, names, 1);
        ES_PUSH(t->arena, &t->rules.functions, rule);
    }
}

static bool is_seen_in(const es_suggestion *suggestion, const es_result *row)
{
    ES_EACH(definition, &suggestion->seen_in)
        if (*definition == row->definition)
            return true;
    return false;
}

/* Whether the level rests on the rule for one of the suggestion's functions. */
static bool is_ruled_by(const es_summary_view *summary, const es_suggestion *suggestion)
{
    ES_EACH(assumption, &summary->assumptions)
        ES_EACH(name, &suggestion->names)
            if (assumption->rule && assumption->subject == *name)
                return true;
    return false;
}

static bool is_held_by(const trial *t, es_name subject, const es_suggestion *pair)
{
    const char *pattern = es_names_pattern(t->arena, pair->names.items, pair->names.count - 1);

    ES_EACH(name, &pair->names)
        if (subject == es_pair_handle_name(*name))
            return true;
    return subject == es_pair_count_name(pattern);
}

static bool has_defect_from(const trial *t, const es_summary_view *summary, const es_suggestion *suggestion)
{
    ES_EACH(defect, &summary->defects) {
        if (defect->is_swallowed || defect->thrown.cause == ES_CAUSE_GUESS)
            continue;
        if (defect->kind == ES_DEFECT_OUT_OF_SYNC
                ? defect->subject == es_intern(suggestion->rule)
                : suggestion->kind == ES_SUGGEST_PAIR && is_held_by(t, defect->subject, suggestion))
            return true;
    }
    return false;
}

/* A new None is blamed on an unknown callee's rule only if no other suggestion explains it, as `*is_explained` says. */
static void trace_change(const trial *t, const es_result *before, const es_result *after, es_suggestion *suggestion,
                         bool *is_explained)
{
    bool is_touched = suggestion->kind == ES_SUGGEST_FUNCTION && is_seen_in(suggestion, before);
    bool is_cause = is_touched && !*is_explained;
    es_arena scratch = {0};

    ES_EACH(body, &after->bodies) {
        const es_summary_view *summary = es_view_summary(t->analysis, &scratch, *body);

        is_touched |= suggestion->kind == ES_SUGGEST_PAIR && is_ruled_by(summary, suggestion);
        is_cause |= after->level == ES_NONE && has_defect_from(t, summary, suggestion);
    }
    es_arena_free(&scratch);
    *is_explained |= is_cause && suggestion->kind != ES_SUGGEST_FUNCTION;
    if (is_cause && after->level == ES_NONE && before->level != ES_NONE)
        ES_PUSH(t->arena, &suggestion->turn_none, before->definition);
    if (is_touched && after->level < before->level)
        ES_PUSH(t->arena, &suggestion->rise, before->definition);
    if (is_touched && before->assumed && !after->assumed)
        ES_PUSH(t->arena, &suggestion->settled, before->definition);
}

void es_trial_run(es_analysis *analysis, const es_results *before, es_suggestions *suggestions)
{
    /* Interned terms keep pointers into the arena of their analysis, so the trial uses the one that lasts. */
    trial t = {.arena = es_inspect_arena(analysis), .rules = *es_inspect_rules(analysis)};
    es_results after = {0};

    /* Setting `room` to 0 makes the next push copy the list, which leaves the original rules unchanged. */
    t.rules.invariants.room = t.rules.pairs.room = t.rules.functions.room = 0;
    ES_EACH(suggestion, suggestions)
        adopt(&t, analysis, suggestion);
    t.analysis = es_analyse(t.arena, es_inspect_program(analysis), &t.rules, es_inspect_scope(analysis), NULL, &after);
    assert(after.functions.count == before->functions.count);
    for (uint32_t i = 0; i < after.functions.count; i++) {
        const es_result *old = &before->functions.items[i];
        const es_result *now = &after.functions.items[i];
        bool is_explained = false;

        if (old->level != now->level || old->assumed != now->assumed)
            ES_EACH(suggestion, suggestions)
                trace_change(&t, old, now, suggestion, &is_explained);
    }
    ES_EACH(pattern, &t.patterns)
        es_pattern_close(*pattern);
}
