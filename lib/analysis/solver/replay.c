/* Records dependencies on summaries, and repeats each kind of recorded lookup. */
#include "analysis/solver/replay.h"

#include "analysis/query/dispatcher.h"
#include "analysis/query/fingerprints.h"
#include "analysis/query/policy.h"
#include "analysis/summary/packed.h"

static uint64_t of_summary(const es_summary *summary)
{
    es_buffer bytes = {0};

    if (!summary->packed.digest)
        ((es_summary *)summary)->packed.digest = es_summary_pack(summary, &bytes);
    es_buffer_free(&bytes);
    return summary->packed.digest;
}

void es_note_summary(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context,
                     const es_summary *summary)
{
    es_dependencies *dependencies = analysis->dependencies;
    es_buffer packed_context = {0};
    uint64_t identity = function->fingerprint;

    ES_EACH(each, calling_context)
        identity = es_stir(es_stir(identity, (uintptr_t)each->request), (uintptr_t)each->value);
    if (!es_dependencies_begin(dependencies, ES_QUERY_SUMMARY, identity, function->fingerprint))
        return;
    if (calling_context->count)
        es_context_pack(calling_context, &packed_context);
    es_wire_put_part(&dependencies->lookups, packed_context.bytes, packed_context.size);
    es_wire_put_number(&dependencies->lookups, of_summary(summary));
    es_buffer_free(&packed_context);
}

/* ---- Asking again ---- */

static bool replay_type(es_analysis *analysis, es_query_kind query, const es_type *type, const void **answer)
{
    if (type && query == ES_QUERY_TRAITS)
        *answer = es_type_traits(analysis, type);
    else if (type && query == ES_QUERY_CALL_OPERATORS)
        *answer = es_call_operators(analysis, type->key);
    else if (type && query == ES_QUERY_SPECIAL_MEMBERS)
        *answer = es_special_members(analysis, type->key);
    else if (type && query == ES_QUERY_METHODS)
        *answer = es_methods(analysis, type->key);
    return type != NULL;
}

static bool replay_dispatch(es_analysis *analysis, es_query_kind query, const es_function *method, es_wire *in,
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

static bool replay_summary(es_analysis *analysis, const es_function *body, es_wire *in, const void **answer)
{
    es_wire packed_context = es_wire_part(in);
    es_arena scratch = {0};
    es_calling_context calling_context = {0};
    bool ok = body && body->blocks.count &&
              (!packed_context.at || es_context_unpack(analysis, &scratch, packed_context, &calling_context));

    if (ok)
        *answer = es_summary_maybe_packed(analysis, body, &calling_context);
    es_arena_free(&scratch);
    return ok;
}

static uint64_t replay_named(es_analysis *analysis, es_query_kind query, es_wire *in)
{
    es_wire name = es_wire_part(in);

    return es_named_digest(analysis, query, es_intern_n(name.at ? (const char *)name.at : "", es_wire_size(name)));
}

static bool replay(es_analysis *analysis, es_query_kind query, uint64_t subject, es_wire *in, const void **answer)
{
    const es_fingerprints *fingerprints = analysis->fingerprints;

    switch (query) {
    case ES_QUERY_TYPE:
    case ES_QUERY_TRAITS:
    case ES_QUERY_CALL_OPERATORS:
    case ES_QUERY_SPECIAL_MEMBERS:
    case ES_QUERY_METHODS:
        return replay_type(analysis, query, es_map_get_id(&fingerprints->types, subject), answer);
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
        return replay_dispatch(analysis, query, es_map_get_id(&fingerprints->functions, subject), in, answer);
    case ES_QUERY_INVARIANT:
        return (*answer = es_invariant_numbered(analysis, subject - 1));
    case ES_QUERY_STRETCHES: {
        const es_function *function = es_map_get_id(&fingerprints->functions, subject);
        *answer = function ? es_stretches_digest(analysis, function) : NULL;
        return function;
    }
    case ES_QUERY_MACRO:
    case ES_QUERY_HOLDER:
    case ES_QUERY_CONDITIONS:
    case ES_QUERY_HANDLE_FUNCTION:
    case ES_QUERY_HANDLE_TYPE:
        return true;
    case ES_QUERY_SUMMARY:
        return replay_summary(analysis, es_map_get_id(&fingerprints->functions, subject), in, answer);
    }
    return false;
}

static uint64_t digest_of(es_analysis *analysis, es_query_kind query, es_wire *in, const void *answer)
{
    if (query == ES_QUERY_SUMMARY)
        return of_summary(answer);
    return query >= ES_QUERY_MACRO ? replay_named(analysis, query, in) : es_answer_digest(analysis, query, answer);
}

bool es_dependencies_hold(es_analysis *analysis, es_wire lookups)
{
    uint64_t subject = 0;

    while (lookups.at < lookups.end) {
        uint64_t head = es_wire_number(&lookups, 2 * ES_QUERY_SUMMARY + 1);
        es_query_kind query = (es_query_kind)(head / 2);
        const void *answer = NULL;

        subject = head % 2 ? es_wire_word(&lookups) : subject;
        if (!replay(analysis, query, subject, &lookups, &answer))
            return false;
        uint64_t digest = digest_of(analysis, query, &lookups, answer);
        if (digest != es_wire_number(&lookups, UINT64_MAX))
            return false;
    }
    return !lookups.is_damaged;
}
