/* A question is stored as its kind, the fingerprint of its subject unless the one before had the same, for some kinds
 * more about the subject, and a digest of the answer. A subject that has changed is not in the fingerprint index. */
#include "analysis/query/dependencies.h"

#include "analysis/query/dispatcher.h"
#include "analysis/query/fingerprints.h"
#include "analysis/query/policy.h"
#include "analysis/summary/packed.h"

#include <xxhash.h>

void es_dependencies_free(es_dependencies *dependencies)
{
    es_buffer_free(&dependencies->asked);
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

/* The rest follows from the type's name and the rules. */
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

static uint64_t of_summary(const es_summary *summary)
{
    es_buffer bytes = {0};

    if (!summary->packed.digest)
        ((es_summary *)summary)->packed.digest = es_summary_pack(summary, &bytes);
    es_buffer_free(&bytes);
    return summary->packed.digest;
}

static uint64_t digest_of(const es_analysis *analysis, es_query_kind query, const void *answer)
{
    switch (query) {
    case ES_QUERY_TYPE:
    case ES_QUERY_GLOBAL:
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
    case ES_QUERY_TARGETS:
    case ES_QUERY_EXACT_TARGETS:
        return of_functions(analysis->fingerprints, answer);
    case ES_QUERY_DISPATCHER:
        return answer != NULL;
    case ES_QUERY_SUMMARY:
        return of_summary(answer);
    }
    return 0;
}

/* ---- Noting ---- */

static bool begin(es_dependencies *dependencies, es_query_kind query, uint64_t identity, uint64_t subject)
{
    uint64_t key = es_stir(es_stir(1, identity), query) | 1;

    if (es_map_get_id(&dependencies->seen, key))
        return false;
    es_map_put_id(&dependencies->scratch, &dependencies->seen, key, dependencies);
    es_wire_put_number(&dependencies->asked, 2U * query + (subject != dependencies->subject));
    if (subject != dependencies->subject)
        es_wire_put_word(&dependencies->asked, subject);
    dependencies->subject = subject;
    return true;
}

void es_note_dependency(const es_analysis *analysis, es_query_kind query, uint64_t subject, const void *answer)
{
    es_dependencies *dependencies = analysis->dependencies;

    if (!subject)
        dependencies->is_incomplete = true;
    else if (begin(dependencies, query, subject, subject))
        es_wire_put_number(&dependencies->asked, digest_of(analysis, query, answer));
}

void es_note_dispatch(es_analysis *analysis, es_query_kind query, const es_function *method, const es_type *receiver,
                      const void *answer)
{
    es_dependencies *dependencies = analysis->dependencies;
    uint64_t class = receiver ? receiver->fingerprint : 0;

    if (!dependencies || !begin(dependencies, query, es_stir(method->fingerprint, class), method->fingerprint))
        return;
    es_wire_put_word(&dependencies->asked, class);
    es_wire_put_number(&dependencies->asked, digest_of(analysis, query, answer));
}

void es_note_summary(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context,
                     const es_summary *summary)
{
    es_dependencies *dependencies = analysis->dependencies;
    es_buffer given = {0};
    uint64_t identity = function->fingerprint;

    ES_EACH(each, calling_context)
        identity = es_stir(es_stir(identity, (uintptr_t)each->wanted), (uintptr_t)each->value);
    if (!begin(dependencies, ES_QUERY_SUMMARY, identity, function->fingerprint))
        return;
    if (calling_context->count)
        es_context_pack(calling_context, &given);
    es_wire_put_part(&dependencies->asked, given.bytes, given.size);
    es_wire_put_number(&dependencies->asked, of_summary(summary));
    es_buffer_free(&given);
}

/* ---- Asking again ---- */

static bool ask_of_type(es_analysis *analysis, es_query_kind query, const es_type *type, const void **answer)
{
    if (type && query == ES_QUERY_TRAITS)
        *answer = es_type_traits(analysis, type);
    else if (type && query == ES_QUERY_CALL_OPERATORS)
        *answer = es_call_operators(analysis, type->key);
    else if (type && query == ES_QUERY_SPECIAL_MEMBERS)
        *answer = es_special_members(analysis, type->key);
    return type != NULL;
}

static bool ask_of_dispatch(es_analysis *analysis, es_query_kind query, const es_function *method, es_wire *in,
                            const void **answer)
{
    uint64_t class = es_wire_word(in);
    const es_type *receiver = class ? es_map_get_id(&analysis->fingerprints->types, class) : NULL;

    if (!method || (class && !receiver))
        return false;
    const es_functions *targets = es_dispatch(analysis, method, receiver, query == ES_QUERY_EXACT_TARGETS);
    *answer = targets;
    if (query == ES_QUERY_DISPATCHER)
        *answer = es_dispatcher_of(analysis, method, receiver, targets);
    return true;
}

static bool ask_for_summary(es_analysis *analysis, const es_function *body, es_wire *in, const void **answer)
{
    es_wire given = es_wire_part(in);
    es_arena scratch = {0};
    es_calling_context calling_context = {0};
    bool ok =
        body && body->blocks.count && (!given.at || es_context_unpack(analysis, &scratch, given, &calling_context));

    if (ok)
        *answer = es_summary_consult(analysis, body, &calling_context);
    es_arena_free(&scratch);
    return ok;
}

static bool ask(es_analysis *analysis, es_query_kind query, uint64_t subject, es_wire *in, const void **answer)
{
    const es_fingerprints *fingerprints = analysis->fingerprints;

    switch (query) {
    case ES_QUERY_TYPE:
    case ES_QUERY_TRAITS:
    case ES_QUERY_CALL_OPERATORS:
    case ES_QUERY_SPECIAL_MEMBERS:
        return ask_of_type(analysis, query, es_map_get_id(&fingerprints->types, subject), answer);
    case ES_QUERY_GLOBAL:
        return es_map_get_id(&fingerprints->globals, subject);
    case ES_QUERY_GLOBAL_PLACE: {
        const es_global *global = es_map_get_id(&fingerprints->globals, subject);
        return global && (*answer = es_global_place(analysis, global->key));
    }
    case ES_QUERY_FIELD: {
        es_name key = es_map_get_id(&fingerprints->fields, subject);
        return key && (*answer = es_field_slot(analysis, key));
    }
    case ES_QUERY_SYMBOL: {
        const es_function *function = es_map_get_id(&fingerprints->functions, subject);
        const es_symbol *symbol = *answer = function ? es_symbol_by_key(analysis, function->key) : NULL;
        return symbol && symbol->declaration == function;
    }
    case ES_QUERY_MATCHED_RULES: {
        const es_function *function = es_map_get_id(&fingerprints->functions, subject);
        return function && (*answer = es_rules_matching(analysis, function));
    }
    case ES_QUERY_TARGETS:
    case ES_QUERY_EXACT_TARGETS:
    case ES_QUERY_DISPATCHER:
        return ask_of_dispatch(analysis, query, es_map_get_id(&fingerprints->functions, subject), in, answer);
    case ES_QUERY_SUMMARY:
        return ask_for_summary(analysis, es_map_get_id(&fingerprints->functions, subject), in, answer);
    }
    return false;
}

bool es_dependencies_hold(es_analysis *analysis, es_wire asked)
{
    uint64_t subject = 0;

    while (asked.at < asked.end) {
        uint64_t head = es_wire_number(&asked, 2 * ES_QUERY_SUMMARY + 1);
        es_query_kind query = (es_query_kind)(head / 2);
        const void *answer = NULL;

        subject = head % 2 ? es_wire_word(&asked) : subject;
        if (!ask(analysis, query, subject, &asked, &answer) ||
            digest_of(analysis, query, answer) != es_wire_number(&asked, UINT64_MAX))
            return false;
    }
    return !asked.is_damaged;
}
