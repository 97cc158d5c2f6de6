/* Finds a call that every function makes when it adds to some container. The score is higher when the functions that
 * remove from it make the same call, or its opposite. */
#include "suggest/mining.h"
#include "suggest/words.h"
#include "suggest/writers.h"

static bool calls(const es_writer *w, es_name callee)
{
    ES_EACH(call, &w->profile->calls)
        if (call->callee->name == callee)
            return true;
    return false;
}

static bool is_declared(const es_rules *rules, es_name field, es_name callee)
{
    ES_EACH(rule, &rules->invariants)
        if (es_patterns_match(&rule->fields, field) && es_patterns_match(&rule->calls, callee))
            return true;
    return es_is_declared_unobservable(rules, field) || es_is_declared_unobservable(rules, callee);
}

/* The call in `w` that is `callee` again, or undoes it; else NULL. */
static es_name mirror_in(es_arena *arena, const es_writer *w, es_name callee, const es_names *words)
{
    ES_EACH(call, &w->profile->calls) {
        es_name name = call->callee->name;
        es_names other = es_share_scope(name, callee) ? es_words_of(arena, name) : (es_names){0};

        if (name == callee || es_words_are_opposite(words, &other))
            return name;
    }
    return NULL;
}

/* Its score is 0 when the call does not go with the field. */
static es_suggestion weigh(const es_writers *m, const es_written_field *f, const es_call_made *call)
{
    es_name callee = call->callee->name;
    es_names words = es_words_of(m->arena, callee);
    es_suggestion made = {.kind = ES_SUGGEST_INVARIANT};
    es_name mirror = NULL;

    if (call->is_on_local || call->callee->is_instantiation ||
        !es_words_include(&words, 1, "set add push insert register attach spawn start"))
        return made;
    ES_EACH(w, &f->writers) {
        unsigned directions = es_directions_in(*w, f);
        es_name undo = directions & ES_SHRINKS ? mirror_in(m->arena, *w, callee, &words) : NULL;

        if (directions & ES_GROWS && !calls(*w, callee))
            return made;
        mirror = mirror ? mirror : undo;
        es_sighting_add(m->arena, undo || calls(*w, callee) ? &made.seen_in : &made.exceptions, (*w)->definition);
    }
    /* Setters are called everywhere, so one counts only if it is also called where the field shrinks. */
    if ((!mirror && es_words_include(&words, 1, "set")) || is_declared(es_inspect_rules(m->analysis), f->name, callee))
        return made;
    made.score = 100 * made.seen_in.count / f->writers.count * (mirror ? 4 : 1);
    ES_PUSH(m->arena, &made.names, f->name);
    ES_PUSH(m->arena, &made.calls, callee);
    if (mirror && mirror != callee)
        ES_PUSH(m->arena, &made.calls, mirror);
    made.why = mirror ? "Called wherever the field grows, and again or undone where it shrinks."
                      : "Called wherever the field grows.";
    return made;
}

/* False when the callee is itself a writer of the field. */
static bool is_apart(const es_written_field *f, const es_call_made *call)
{
    ES_EACH(w, &f->writers)
        if ((*w)->definition->name == call->callee->name)
            return false;
    return true;
}

/* Fields of one class that go with the same calls make one invariant. */
static void add(es_arena *arena, es_suggestions *out, const es_suggestion *made)
{
    ES_EACH(known, out) {
        if (known->calls.count != made->calls.count || known->why != made->why ||
            known->calls.items[0] != made->calls.items[0] ||
            !es_share_scope(known->names.items[0], made->names.items[0]))
            continue;
        if (known->names.items[known->names.count - 1] == made->names.items[0])
            return;
        ES_PUSH(arena, &known->names, made->names.items[0]);
        ES_EACH(definition, &made->seen_in)
            es_sighting_add(arena, &known->seen_in, *definition);
        ES_EACH(definition, &made->exceptions)
            es_sighting_add(arena, &known->exceptions, *definition);
        known->score = made->score > known->score ? made->score : known->score;
        return;
    }
    ES_PUSH(arena, out, *made);
}

static void mine_field(const es_writers *m, const es_written_field *f, es_suggestions *out)
{
    ES_EACH(w, &f->writers) {
        if (!(es_directions_in(*w, f) & ES_GROWS))
            continue;
        ES_EACH(call, &(*w)->profile->calls) {
            es_suggestion made = is_apart(f, call) ? weigh(m, f, call) : (es_suggestion){0};

            if (made.score)
                add(m->arena, out, &made);
        }
        return;
    }
}

void es_mine_companions(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out)
{
    es_writers m = es_writers_find(analysis, profiles, true);

    ES_EACH(f, &m.fields)
        mine_field(&m, *f, out);
    ES_EACH(made, out)
        made->rule = es_arena_printf(m.arena, "{name: '%s goes with %s', fields: ['%s'], calls: ['%s']}",
                                     es_unqualified(made->calls.items[0]), es_unqualified(made->names.items[0]),
                                     es_names_pattern(m.arena, made->names.items, made->names.count),
                                     es_names_pattern(m.arena, made->calls.items, made->calls.count));
}
