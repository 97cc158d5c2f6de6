/* The recorded lookups of invariants and stretches. */
#include "analysis/query/inferred.h"

#include "analysis/query/premises.h"
#include "base/digest.h"

static uint64_t add_patterns(uint64_t digest, const es_patterns *patterns)
{
    ES_EACH(pattern, patterns)
        digest = es_digest_text(digest, es_pattern_text(*pattern));
    return es_stir(digest, patterns->count);
}

/* One that the sources declare has no digest in its origin. */
static es_invariant declared(const es_invariant_rule *rule)
{
    uint64_t digest = es_digest_optional(es_add_rule(rule->dirty, &rule->origin), rule->name);

    return (es_invariant){.rule = rule, .digest = add_patterns(add_patterns(digest, &rule->fields), &rule->inferred)};
}

static es_invariant related(const es_kept_relation *relation)
{
    uint64_t digest = es_digest_optional(es_digest_text(1, relation->rule.name), relation->relied_on.function);

    return (es_invariant){&relation->rule, .relation = relation, .digest = es_stir(digest, relation->relied_on.site)};
}

static es_invariant guarded(const es_guard_member *guard)
{
    return (es_invariant){&guard->rule, .guard = guard, .digest = es_digest_text(2, guard->rule.name)};
}

/* `owner` tells the list from all others. */
static void digest_stretches(es_arena *arena, es_inferred *inferred, es_name owner, const es_stretches *stretches)
{
    ES_EACH(stretch, stretches) {
        uint64_t *digest = es_map_ensure(arena, &inferred->stretch_digests, stretch->body, sizeof *digest);

        *digest = es_stir(es_stir(es_digest_text(*digest, owner), stretch->start), stretch->end);
        ES_EACH(site, &stretch->inside)
            *digest = es_stir(*digest, *site);
    }
}

void es_inferred_finish(es_analysis *analysis)
{
    es_inferred *inferred = es_all_inferred(analysis);

    ES_EACH(rule, &es_all_rules(analysis)->invariants)
        ES_PUSH(analysis->arena, &analysis->invariants, declared(rule));
    ES_EACH(relation, &inferred->relations)
        ES_PUSH(analysis->arena, &analysis->invariants, related(relation));
    ES_EACH(guard, &inferred->guards) {
        ES_PUSH(analysis->arena, &analysis->invariants, guarded(guard));
        digest_stretches(analysis->arena, inferred, guard->field, &guard->stretches);
    }
    ES_EACH(side, &inferred->bracket_sides)
        if ((*side)->function == (*side)->bracket->closer)
            digest_stretches(analysis->arena, inferred, (*side)->function->key, &(*side)->bracket->stretches);
}

const es_invariant *es_invariant_numbered(const es_analysis *analysis, uint64_t number)
{
    const es_invariant *invariant = number < analysis->invariants.count ? &analysis->invariants.items[number] : NULL;

    if (analysis->dependencies)
        es_note_dependency(analysis, ES_QUERY_INVARIANT, invariant ? number + 1 : 0, invariant);
    return invariant;
}

const uint64_t *es_stretches_digest(es_analysis *analysis, const es_function *body)
{
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);
    const uint64_t *digest = es_map_get(&es_all_inferred(analysis)->stretch_digests, body);

    analysis->dependencies = dependencies;
    return digest;
}

const es_stretch *es_stretch_from(es_analysis *analysis, const es_stretches *stretches, const es_trace *start)
{
    if (start && analysis->dependencies)
        es_note_dependency(analysis, ES_QUERY_STRETCHES, start->function->fingerprint,
                           es_stretches_digest(analysis, start->function));
    ES_EACH(stretch, stretches)
        if (es_stretch_starts_at(stretch, start))
            return stretch;
    return NULL;
}
