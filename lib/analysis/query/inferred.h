/* What the project's own code shows without being told: which C functions pair up, which members are kept in step, and
 * which callables a member holds. lib/analysis/infer works it out before any body is interpreted. */
#ifndef ES_ANALYSIS_QUERY_INFERRED_H
#define ES_ANALYSIS_QUERY_INFERRED_H

#include "analysis/query/lookup.h"

/* A site in the first body of a function. */
typedef struct es_citation {
    es_name function;
    uint32_t site;
} es_citation;

typedef enum es_handle_role { ES_ACQUIRES, ES_RETAINS, ES_RELEASES } es_handle_role;

/* One side of a pair of C functions. */
typedef struct es_handle_function {
    const es_function *function;
    const es_function *release; /* itself, for the release */
    es_handle_role role;
    bool is_counted;       /* of a release: its handle has several owners */
    int output;            /* of an acquisition: the argument that receives the handle, or -1 for the result */
    bool knows_success;    /* ... and with such an argument, whether `success` is known */
    bool holds_on_failure; /* ... and whether it must be released after any status */
    int64_t success;
    es_citation shown; /* where the owner releases it */
} es_handle_function;

/* Two members of a class that grow and shrink together. */
typedef struct es_kept_relation {
    es_invariant_rule rule; /* its `fields` have a count, but no patterns */
    es_name fields[2];
    es_citation kept, relied_on;
} es_kept_relation;

/* All that a member of type std::function, or a container of them, can hold. */
typedef struct es_stored_callables {
    es_name field;
    es_names types;     /* closures and function objects */
    es_names functions; /* keys */
    bool may_be_empty;
    es_citation stored;
} es_stored_callables;

typedef struct es_stored_call {
    uint32_t site;
    const es_stored_callables *targets;
} es_stored_call;
typedef ES_ARRAY(es_stored_call) es_stored_calls;

/* Reading the handles and relations records no dependency, because `digest` is part of every summary's key. */
typedef struct es_inferred {
    ES_ARRAY(es_handle_function *) handle_functions;
    es_map handle_function_by_key;
    es_map handle_types; /* by key */
    ES_ARRAY(es_kept_relation) relations;
    ES_ARRAY(const es_stored_callables *) callables;
    es_map stored_calls; /* by body; read it through es_rules_matching */
    uint64_t digest;
} es_inferred;

/* Invariants are numbered with the declared ones first. NULL for one of those. */
static inline const es_kept_relation *es_relation_at(const es_analysis *analysis, uint32_t invariant)
{
    uint32_t declared = analysis->rules->invariants.count;

    return invariant < declared ? NULL : &analysis->inferred->relations.items[invariant - declared];
}

static inline const es_invariant_rule *es_invariant_at(const es_analysis *analysis, uint32_t invariant)
{
    const es_kept_relation *relation = es_relation_at(analysis, invariant);

    return relation ? &relation->rule : &analysis->rules->invariants.items[invariant];
}

static inline bool es_has_invariants(const es_analysis *analysis)
{
    return analysis->rules->invariants.count || analysis->inferred->relations.count;
}

static inline const es_trace *es_cite(es_analysis *analysis, es_citation citation)
{
    return es_trace_make(analysis, es_symbol_by_key(analysis, citation.function)->declaration, citation.site, NULL);
}

#endif
