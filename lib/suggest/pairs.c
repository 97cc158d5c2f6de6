/* Calls that come in pairs: on one receiver in one function, or in a constructor and its destructor. Names that are
 * opposites need one sighting. Any others must enclose some work, and never be seen apart. */
#include "analysis/policy.h"
#include "suggest/mining.h"
#include "suggest/words.h"

enum { FEWEST_UNNAMED = 3, FARTHEST = 256 };

typedef struct callee {
    const es_function *function;
    es_names words;
    es_definitions callers;
    es_map pairs; /* in which it acquires, by the release */
    bool is_taken;
} callee;

typedef struct pair {
    callee *acquire, *release;
    bool is_opposite;
    es_definitions seen_in;
} pair;

typedef struct miner {
    es_analysis *analysis;
    es_arena *arena;
    es_map callees;
    ES_ARRAY(pair *) pairs;
} miner;

static void add_once(es_arena *arena, es_definitions *list, const es_definition *definition)
{
    if (!list->count || list->items[list->count - 1] != definition)
        ES_PUSH(arena, list, definition);
}

static callee *callee_of(miner *m, const es_function *function)
{
    callee *found = es_map_get(&m->callees, function->name);

    if (!found) {
        found = ES_NEW(m->arena, callee);
        *found = (callee){.function = function, .words = es_words_of(m->arena, function->name)};
        es_map_put(m->arena, &m->callees, function->name, found);
    }
    return found;
}

static bool returns(const miner *m, const es_function *function, es_type_kind kind)
{
    const es_type *result = es_type_of(m->analysis, function->result);

    return result && result->kind == kind;
}

/* As opposed to a query, such as begin() and end(). */
static bool is_command(const miner *m, const es_function *function)
{
    return returns(m, function, ES_TYPE_VOID) || returns(m, function, ES_TYPE_BOOL) ||
           (function->is_extern_c && returns(m, function, ES_TYPE_INTEGER));
}

static pair *sight(miner *m, const es_call_made *first, const es_call_made *second, bool needs_names)
{
    if (first->receiver != second->receiver || first->is_on_local || first->callee->name == second->callee->name ||
        !is_command(m, second->callee))
        return NULL;
    callee *acquire = callee_of(m, first->callee);
    callee *release = callee_of(m, second->callee);
    bool is_opposite = es_words_are_opposite(&acquire->words, &release->words);
    if (!is_opposite && (needs_names || !returns(m, first->callee, ES_TYPE_VOID) ||
                         second->callee->parameters.count > (second->receiver != NULL)))
        return NULL;
    pair *found = es_map_get(&acquire->pairs, release);
    if (!found) {
        found = es_arena_copy(m->arena, &(pair){acquire, release, is_opposite, {0}}, sizeof *found);
        es_map_put(m->arena, &acquire->pairs, release, found);
        ES_PUSH(m->arena, &m->pairs, found);
    }
    return found;
}

static void sight_within(miner *m, const es_conduct *conduct)
{
    const es_call_made *calls = conduct->calls.items;

    for (uint32_t i = 0; i < conduct->calls.count; i++) {
        add_once(m->arena, &callee_of(m, calls[i].callee)->callers, conduct->function->definition);
        for (uint32_t k = i + 1; k < conduct->calls.count && k < i + FARTHEST; k++) {
            pair *found = sight(m, &calls[i], &calls[k], k == i + 1);

            if (found)
                add_once(m->arena, &found->seen_in, conduct->function->definition);
        }
    }
}

static void sight_across(miner *m, const es_conduct *constructor, const es_conduct *destructor)
{
    ES_EACH(first, &constructor->calls) {
        ES_EACH(second, &destructor->calls) {
            es_call_made undo = *second;

            /* The constructor may reach the object through a parameter, and the destructor through a field. */
            if (first->callee->owner == undo.callee->owner)
                undo.receiver = first->receiver;
            pair *found = sight(m, first, &undo, true);
            if (found) {
                ES_PUSH(m->arena, &found->seen_in, constructor->function->definition);
                ES_PUSH(m->arena, &found->seen_in, destructor->function->definition);
            }
        }
    }
}

static es_suggestion weigh(miner *m, const pair *p)
{
    es_suggestion made = {.kind = ES_SUGGEST_PAIR};
    const callee *sides[] = {p->acquire, p->release};
    es_map seen = {0};

    ES_EACH(definition, &p->seen_in) {
        if (!es_map_get(&seen, *definition))
            ES_PUSH(m->arena, &made.seen_in, *definition);
        es_map_put(m->arena, &seen, *definition, *definition);
    }
    for (size_t i = 0; i < ES_COUNT(sides); i++) {
        ES_PUSH(m->arena, &made.names, sides[i]->function->name);
        ES_EACH(caller, &sides[i]->callers) {
            if (!es_map_get(&seen, *caller))
                ES_PUSH(m->arena, &made.exceptions, *caller);
            es_map_put(m->arena, &seen, *caller, *caller);
        }
    }
    uint32_t both = made.seen_in.count;
    uint32_t all = both + made.exceptions.count;
    uint32_t share = all ? 100 * both / all : 0;
    if (share >= (p->is_opposite ? 20U : 100U))
        made.score = share * (both < 6 ? both : 6) * (p->is_opposite ? 4 : 1);
    made.why = es_arena_printf(m->arena, "Called as a pair by %u of their %u callers%s.", both, all,
                               p->is_opposite ? "; their names are opposites" : "");
    made.rule = es_arena_printf(m->arena, "{acquire: '%s', release: '%s'}",
                                es_name_pattern(m->arena, p->acquire->function->name),
                                es_name_pattern(m->arena, p->release->function->name));
    return made;
}

static bool is_ruled(es_analysis *analysis, const callee *side)
{
    const es_ruling *ruling = es_ruling_of(analysis, side->function);

    return ruling->pair || ruling->is_unobservable;
}

static void sight_all(miner *m, const es_conducts *conducts)
{
    es_map destructors = {0};

    ES_EACH(conduct, conducts) {
        sight_within(m, conduct);
        if (conduct->function->kind == ES_FUNCTION_DESTRUCTOR)
            es_map_put(m->arena, &destructors, conduct->function->owner, conduct);
    }
    ES_EACH(conduct, conducts) {
        const es_conduct *destructor = conduct->function->kind == ES_FUNCTION_CONSTRUCTOR
                                           ? es_map_get(&destructors, conduct->function->owner)
                                           : NULL;

        if (destructor)
            sight_across(m, conduct, destructor);
    }
}

void es_mine_pairs(es_analysis *analysis, const es_conducts *conducts, es_suggestions *out)
{
    miner m = {.analysis = analysis, .arena = analysis->arena};
    es_suggestions candidates = {0};

    sight_all(&m, conducts);
    ES_EACH(p, &m.pairs)
        if (((*p)->is_opposite || (*p)->seen_in.count >= FEWEST_UNNAMED) && !is_ruled(analysis, (*p)->acquire) &&
            !is_ruled(analysis, (*p)->release))
            ES_PUSH(m.arena, &candidates, weigh(&m, *p));
    es_suggestions_rank(&candidates);
    /* Later rules win, so a function can be in one pair only. */
    ES_EACH(candidate, &candidates) {
        callee *acquire = es_map_get(&m.callees, candidate->names.items[0]);
        callee *release = es_map_get(&m.callees, candidate->names.items[1]);

        if (!candidate->score || acquire->is_taken || release->is_taken)
            continue;
        acquire->is_taken = release->is_taken = true;
        ES_PUSH(m.arena, out, *candidate);
    }
}
