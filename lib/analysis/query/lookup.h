/* The analysis of one program, and the lookups through which a body's interpretation reads that program. Each lookup is
 * recorded as a dependency of the summary being derived. */
#ifndef ES_ANALYSIS_QUERY_LOOKUP_H
#define ES_ANALYSIS_QUERY_LOOKUP_H

#include "analysis/analysis.h"
#include "analysis/state/trace.h"
#include "rules/lookup.h"

/* The kinds of lookup: see dependencies.h. */
typedef enum es_query_kind {
    ES_QUERY_TYPE,
    ES_QUERY_SYMBOL,
    ES_QUERY_GLOBAL,
    ES_QUERY_GLOBAL_PLACE,
    ES_QUERY_FIELD,
    ES_QUERY_TRAITS,
    ES_QUERY_MATCHED_RULES,
    ES_QUERY_CALL_OPERATORS,
    ES_QUERY_SPECIAL_MEMBERS,
    ES_QUERY_METHODS,
    ES_QUERY_TARGETS,
    ES_QUERY_EXACT_TARGETS,
    ES_QUERY_DISPATCHER,
    ES_QUERY_INVARIANT,
    ES_QUERY_STRETCHES,
    ES_QUERY_MACRO, /* from here to SUMMARY, the subject is a name: see named.h */
    ES_QUERY_HOLDER,
    ES_QUERY_CONDITIONS,
    ES_QUERY_HANDLE_FUNCTION,
    ES_QUERY_HANDLE_TYPE,
    ES_QUERY_SUMMARY,
} es_query_kind;

enum { ES_NAMED_QUERIES = ES_QUERY_SUMMARY - ES_QUERY_MACRO };

/* What any summary may read of the rules without a lookup. A change to it drops every summary. */
typedef struct es_settings {
    const es_class_rules *classes;
    const es_exception_classes *exceptions;
    /* The bytes from here to `end` are digested. */
    bool allocation_terminates, world_is_open, has_conditions;
    bool end;
} es_settings;

struct es_analysis {
    es_arena *arena;
    es_arena *summaries; /* holds the unpacked summaries; emptied by es_summaries_evict */
    const es_program *program;
    es_settings settings;
    struct es_premises *premises; /* see premises.h */
    const es_scope *scope;
    const struct es_engine *engine; /* see exec/run.h */
    struct es_solver *solver;       /* see solver/scc.h */

    /* policy.c */
    es_map slots, globals, traits, class_traits, matched_rules, matched_rules_by_name;
    /* named.c */
    es_map named[ES_NAMED_QUERIES];
    /* hierarchy.c */
    es_map overriders, methods, call_operators, special_members, dispatches;
    ES_ARRAY(const es_type *) joining_classes; /* those with several bases */
    /* inferred.c */
    ES_ARRAY(struct es_invariant) invariants;
    /* hooks.c */
    const struct es_hooks *hooks;
    /* dispatcher.c */
    es_map dispatchers;
    /* overloads.c */
    es_map overloads;
    /* traces.c */
    ES_ARRAY(const es_trace *) traces; /* a hash table */
    /* solver/may_throw.c */
    es_map may_throw, uncut_ways;

    struct es_fingerprints *fingerprints;
    struct es_dependencies *dependencies; /* of the current run; NULL without a summary cache */
};

/* Records a lookup. `subject` is a fingerprint, or 0 for something that the program lacks. Call it only while
 * `analysis->dependencies` is set. */
void es_note_dependency(const es_analysis *analysis, es_query_kind query, uint64_t subject, const void *answer);

/* Stops recording while an answer is computed, since the answer's digest covers the lookups behind it. The caller
 * restores `analysis->dependencies` from the result. */
static inline struct es_dependencies *es_dependencies_pause(es_analysis *analysis)
{
    struct es_dependencies *dependencies = analysis->dependencies;

    analysis->dependencies = NULL;
    return dependencies;
}

static inline const es_type *es_type_of(const es_analysis *analysis, es_name key)
{
    const es_type *type = es_program_type(analysis->program, key);

    if (analysis->dependencies && key)
        es_note_dependency(analysis, ES_QUERY_TYPE, type ? type->fingerprint : 0, type);
    return type;
}

static inline const es_symbol *es_symbol_by_key(const es_analysis *analysis, es_name key)
{
    const es_symbol *symbol = es_program_symbol(analysis->program, key);

    if (analysis->dependencies && key)
        es_note_dependency(analysis, ES_QUERY_SYMBOL, symbol ? symbol->declaration->fingerprint : 0, symbol);
    return symbol;
}

/* The variable at a GLOBAL place; NULL for any other place, and for the outside world. */
const es_global *es_global_at(const es_analysis *analysis, const es_term *place);

/* Interned, so equal traces are the same pointer. */
const es_trace *es_trace_make(es_analysis *analysis, const es_function *function, uint32_t site, const es_trace *inner);

#endif
