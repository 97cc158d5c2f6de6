/* Encodes dependencies. Each is stored as its kind, the fingerprint of its subject (omitted if it repeats the previous
 * one), further detail for some kinds, and a digest of the answer. If the subject has changed, a later run does not
 * find its fingerprint, and the dependency fails. */
#include "analysis/query/dependencies.h"

#include "analysis/query/fingerprints.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"

#include <xxhash.h>

void es_dependencies_free(es_dependencies *dependencies)
{
    es_buffer_free(&dependencies->lookups);
    es_arena_free(&dependencies->scratch);
}

/* ---- Answers as numbers; the commonest are 0 ---- */

static uint64_t of_symbol(const es_symbol *symbol)
{
    uint64_t digest = 0;

    for (uint32_t i = 1; i < symbol->bodies.count; i++)
        digest = es_stir(digest, symbol->bodies.items[i].function->fingerprint);
    return digest;
}

/* The other traits follow from the type's name and the rules. */
static uint64_t of_traits(const es_traits *traits)
{
    return traits->is_plain + 2U * traits->writes_through;
}

static uint64_t of_matched_rules(const es_matched_rules *matched)
{
    const es_review *review = matched->review;

    if (!review)
        return 0;
    uint64_t digest = XXH3_64bits_withSeed(review->reviewer, strlen(review->reviewer), review->level);
    return (review->reason ? XXH3_64bits_withSeed(review->reason, strlen(review->reason), digest) : digest) | 1;
}

static uint64_t of_functions(es_fingerprints *fingerprints, const es_functions *functions)
{
    uint64_t *digest = functions ? es_map_get(&fingerprints->lists, functions) : &(uint64_t){0};

    if (digest)
        return *digest;
    digest = ES_NEW(fingerprints->arena, uint64_t);
    ES_EACH(function, functions)
        *digest = es_stir(*digest, (*function)->fingerprint);
    es_map_put(fingerprints->arena, &fingerprints->lists, functions, digest);
    return *digest;
}

uint64_t es_answer_digest(const es_analysis *analysis, es_query_kind query, const void *answer)
{
    switch (query) {
    case ES_QUERY_TYPE:
    case ES_QUERY_GLOBAL:
    case ES_QUERY_SUMMARY:
        break;
    case ES_QUERY_SYMBOL:
        return of_symbol(answer);
    case ES_QUERY_TRAITS:
        return of_traits(answer);
    case ES_QUERY_GLOBAL_PLACE:
        return ((const es_term *)answer)->flags;
    case ES_QUERY_FIELD:
        return ((const es_term *)answer)->slot->fingerprint >> 1;
    case ES_QUERY_MATCHED_RULES:
        return of_matched_rules(answer);
    case ES_QUERY_CALL_OPERATORS:
    case ES_QUERY_SPECIAL_MEMBERS:
    case ES_QUERY_METHODS:
    case ES_QUERY_TARGETS:
    case ES_QUERY_EXACT_TARGETS:
        return of_functions(analysis->fingerprints, answer);
    case ES_QUERY_DISPATCHER:
        return answer != NULL;
    }
    return 0;
}

/* ---- Noting ---- */

bool es_dependencies_begin(es_dependencies *dependencies, es_query_kind query, uint64_t identity, uint64_t subject)
{
    uint64_t key = es_stir(es_stir(1, identity), query) | 1;

    if (es_map_get_id(&dependencies->seen, key))
        return false;
    es_map_put_id(&dependencies->scratch, &dependencies->seen, key, dependencies);
    es_wire_put_number(&dependencies->lookups, 2U * query + (subject != dependencies->subject));
    if (subject != dependencies->subject)
        es_wire_put_word(&dependencies->lookups, subject);
    dependencies->subject = subject;
    return true;
}

void es_note_dependency(const es_analysis *analysis, es_query_kind query, uint64_t subject, const void *answer)
{
    es_dependencies *dependencies = analysis->dependencies;

    if (!subject)
        dependencies->is_incomplete = true;
    else if (es_dependencies_begin(dependencies, query, subject, subject))
        es_wire_put_number(&dependencies->lookups, es_answer_digest(analysis, query, answer));
}

void es_note_dispatch(es_analysis *analysis, es_query_kind query, const es_function *method, const es_type *receiver,
                      const void *answer)
{
    es_dependencies *dependencies = analysis->dependencies;
    uint64_t class = receiver ? receiver->fingerprint : 0;

    if (!dependencies ||
        !es_dependencies_begin(dependencies, query, es_stir(method->fingerprint, class), method->fingerprint))
        return;
    es_wire_put_word(&dependencies->lookups, class);
    es_wire_put_number(&dependencies->lookups, es_answer_digest(analysis, query, answer));
}
