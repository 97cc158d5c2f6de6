/* Finds acquire and release calls: on one receiver in one function, or in a constructor and its destructor. If their
 * names are opposites, one sighting is enough. Otherwise they must enclose other calls and never occur alone. */
#include "base/limits.h"
#include "suggest/mining.h"
#include "suggest/words.h"

enum { FEWEST_UNNAMED = 3 };

typedef struct callee {
    const es_function *function;
    es_names words;
    es_definitions callers;
    es_map pairs; /* the pairs in which it is the acquire, by their release */
    bool is_taken;
    uint32_t releases_in; /* one more than the index of the suggestion in which it releases */
} callee;

typedef struct pair {
    callee *acquire, *release;
    bool is_opposite;
    bool is_variant; /* the acquire's name extends the release's: BeginPopupModal and EndPopup */
    int if_true;     /* votes for `if_true`: +2 where a false result skips the release, -1 elsewhere */
    es_definitions seen_in;
} pair;

typedef struct miner {
    es_analysis *analysis;
    es_arena *arena;
    es_map callees;
    ES_ARRAY(pair *) pairs;
} miner;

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
    const es_type *result = es_inspect_type(m->analysis, function->result);

    return result && result->kind == kind;
}

/* Whether it is called for its effect, unlike a query such as begin() or end(). */
static bool is_command(const miner *m, const es_function *function)
{
    return returns(m, function, ES_TYPE_VOID) || returns(m, function, ES_TYPE_BOOL) ||
           (function->is_extern_c && returns(m, function, ES_TYPE_INTEGER));
}

/* Where the names only resemble each other, the acquire must also begin with an opening verb, or return a status or
 * the handle that the release takes. */
static bool is_variant(const miner *m, const callee *acquire, const callee *release)
{
    const es_function *first = acquire->function;
    const es_function *second = release->function;

    if (!es_share_scope(first->name, second->name) || !es_words_close(&acquire->words, &release->words))
        return false;
    if (second->parameters.count > (second->kind == ES_FUNCTION_METHOD))
        return returns(m, first, ES_TYPE_POINTER) &&
               second->parameters.items[second->parameters.count - 1].type == first->result;
    return es_words_include(&acquire->words, 1, "begin push open") ||
           (returns(m, first, ES_TYPE_BOOL) && acquire->words.items[0] == release->words.items[0]);
}

static pair *sight(miner *m, const es_call_made *first, const es_call_made *second, bool needs_names)
{
    if (first->receiver != second->receiver || first->is_on_local || first->callee->name == second->callee->name ||
        !is_command(m, second->callee))
        return NULL;
    callee *acquire = callee_of(m, first->callee);
    callee *release = callee_of(m, second->callee);
    bool is_opposite = es_words_are_opposite(&acquire->words, &release->words);
    bool resembles = !is_opposite && is_variant(m, acquire, release);
    if (!is_opposite && !resembles &&
        (needs_names || !returns(m, first->callee, ES_TYPE_VOID) ||
         second->callee->parameters.count > (second->receiver != NULL)))
        return NULL;
    pair *found = es_map_get(&acquire->pairs, release);
    if (!found) {
        found = es_arena_copy(m->arena, &(pair){acquire, release, is_opposite, resembles, 0, {0}}, sizeof *found);
        es_map_put(m->arena, &acquire->pairs, release, found);
        ES_PUSH(m->arena, &m->pairs, found);
    }
    return found;
}

static void sight_within(miner *m, const es_profile *profile)
{
    const es_call_made *calls = profile->calls.items;

    for (uint32_t i = 0; i < profile->calls.count; i++) {
        const pair *counted = NULL;

        es_sighting_add(m->arena, &callee_of(m, calls[i].callee)->callers, profile->function->definition);
        for (uint32_t k = i + 1; k < profile->calls.count && k < i + ES_FARTHEST_PAIRED_CALL; k++) {
            pair *found = sight(m, &calls[i], &calls[k], k == i + 1);

            if (!found)
                continue;
            es_sighting_add(m->arena, &found->seen_in, profile->function->definition);
            if (counted != found && returns(m, calls[i].callee, ES_TYPE_BOOL) &&
                (found->is_opposite || found->is_variant)) {
                bool is_skipped =
                    calls[i].if_false &&
                    !es_profile_reaches(profile, calls[i].if_false, calls[k].callee->name, calls[i].callee->name);

                found->if_true += is_skipped ? 2 : -1;
                counted = found;
            }
        }
    }
}

static void sight_across(miner *m, const es_profile *constructor, const es_profile *destructor)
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
    es_suggestion made = {.kind = ES_SUGGEST_PAIR, .if_true = p->if_true > 0};
    const callee *sides[] = {p->acquire, p->release};
    es_map seen = {0};

    ES_EACH(definition, &p->seen_in) {
        if (es_map_add(m->arena, &seen, *definition))
            ES_PUSH(m->arena, &made.seen_in, *definition);
    }
    for (size_t i = 0; i < ES_COUNT(sides); i++) {
        ES_PUSH(m->arena, &made.names, sides[i]->function->name);
        ES_EACH(caller, &sides[i]->callers) {
            if (es_map_add(m->arena, &seen, *caller))
                ES_PUSH(m->arena, &made.exceptions, *caller);
        }
    }
    uint32_t both = made.seen_in.count;
    uint32_t all = both + made.exceptions.count;
    uint32_t share = all ? 100 * both / all : 0;
    bool is_named = p->is_opposite || p->is_variant;
    /* Begin End Begin End also contains End Begin, so that order gets less weight. */
    uint32_t weight = p->is_variant ? 2 : es_words_include(&p->acquire->words, 1, "end") ? 3 : 4;
    /* Several acquires may share the release, so a variant is judged by the acquire's callers alone. */
    if (p->is_variant ? 2 * both >= p->acquire->callers.count : share >= (is_named ? 20U : 100U))
        made.score = share * (both < 6 ? both : 6) * (is_named ? weight : 1);
    made.why = es_arena_printf(m->arena, "Called as a pair by %u of their %u callers%s.", both, all,
                               is_named ? "; their names are opposites" : "");
    return made;
}

static bool is_ruled(es_analysis *analysis, const callee *side)
{
    es_function_view matched = es_view_function(analysis, side->function);

    return matched.is_in_pair || matched.is_unobservable;
}

static void sight_all(miner *m, const es_profiles *profiles)
{
    es_map destructors = {0};

    ES_EACH(profile, profiles) {
        sight_within(m, profile);
        if (profile->function->kind == ES_FUNCTION_DESTRUCTOR)
            es_map_put(m->arena, &destructors, profile->function->owner, profile);
    }
    ES_EACH(profile, profiles) {
        const es_profile *destructor = profile->function->kind == ES_FUNCTION_CONSTRUCTOR
                                           ? es_map_get(&destructors, profile->function->owner)
                                           : NULL;

        if (destructor)
            sight_across(m, profile, destructor);
    }
}

static bool lists(const es_definitions *list, const es_definition *definition)
{
    ES_EACH(known, list)
        if (*known == definition)
            return true;
    return false;
}

/* Gives a pair one more acquire. */
static void join(miner *m, es_suggestion *whole, const es_suggestion *part)
{
    const es_definitions *odd[] = {&whole->exceptions, &part->exceptions};
    es_definitions exceptions = {0};

    whole->names.items[whole->names.count - 1] = part->names.items[0];
    ES_PUSH(m->arena, &whole->names, part->names.items[1]);
    whole->if_true |= part->if_true;
    ES_EACH(definition, &part->seen_in)
        if (!lists(&whole->seen_in, *definition))
            ES_PUSH(m->arena, &whole->seen_in, *definition);
    for (size_t i = 0; i < ES_COUNT(odd); i++)
        ES_EACH(definition, odd[i])
            if (!lists(&whole->seen_in, *definition) && !lists(&exceptions, *definition))
                ES_PUSH(m->arena, &exceptions, *definition);
    whole->exceptions = exceptions;
    whole->why = es_arena_printf(m->arena, "Called as a pair by %u of their %u callers; the acquires share a release.",
                                 whole->seen_in.count, whole->seen_in.count + exceptions.count);
}

void es_mine_pairs(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out)
{
    miner m = {.analysis = analysis, .arena = es_inspect_arena(analysis)};
    es_suggestions candidates = {0};

    sight_all(&m, profiles);
    ES_EACH(p, &m.pairs)
        if (((*p)->is_opposite || (*p)->is_variant || (*p)->seen_in.count >= FEWEST_UNNAMED) &&
            !is_ruled(analysis, (*p)->acquire) && !is_ruled(analysis, (*p)->release))
            ES_PUSH(m.arena, &candidates, weigh(&m, *p));
    es_suggestions_rank(&candidates);
    /* Later rules win, so a function can be in one pair only. */
    ES_EACH(candidate, &candidates) {
        callee *acquire = es_map_get(&m.callees, candidate->names.items[0]);
        callee *release = es_map_get(&m.callees, candidate->names.items[1]);
        const pair *p = es_map_get(&acquire->pairs, release);

        if (!candidate->score || acquire->is_taken)
            continue;
        if (!release->is_taken) {
            ES_PUSH(m.arena, out, *candidate);
            acquire->is_taken = release->is_taken = true;
            release->releases_in = out->count;
        } else if (release->releases_in && (p->is_variant || p->is_opposite)) {
            join(&m, &out->items[release->releases_in - 1], candidate);
            acquire->is_taken = true;
        }
    }
    ES_EACH(made, out) {
        uint32_t last = made->names.count - 1;

        made->rule = es_arena_printf(
            m.arena, "{acquire: '%s', release: '%s'%s}", es_names_pattern(m.arena, made->names.items, last),
            es_name_pattern(m.arena, made->names.items[last]), made->if_true ? ", if_true: true" : "");
    }
}
