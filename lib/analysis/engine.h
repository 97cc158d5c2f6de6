/* What the parts of the analysis share: the whole program's tables, and the run through one body. */
#ifndef ES_ANALYSIS_ENGINE_H
#define ES_ANALYSIS_ENGINE_H

#include "analysis/analysis.h"
#include "analysis/summary/summary.h"
#include "rules/lookup.h"

struct es_analysis {
    es_arena *arena;
    const es_program *program;
    const es_rules *rules;
    es_rule_lookup *lookup;
    const es_scope *scope;

    /* policy.c */
    es_map slots, globals, traits, matched_rules, matched_rules_by_name, macro_rules;
    /* hierarchy.c */
    es_map overriders, call_operators, special_members, dispatches;
    bool project_arms_streams;
    /* holds.c */
    es_map conditions;
    /* checks/checklist.c */
    struct es_checklists *checklists;
    /* dispatcher.c */
    es_map dispatchers;
    /* graph.c */
    es_map instances;
    es_arena *summaries;                  /* and all that they hold; emptied by es_analysis_rest */
    ES_ARRAY(struct es_instance *) awake; /* those with something in `summaries` */
    ES_ARRAY(struct es_instance *) stack;
    struct es_instance *current;
    uint32_t next_index;
    uint64_t changes;
    es_summary nothing;                /* the first guess */
    bool hurries;                      /* the cycle at hand is costly */
    ES_ARRAY(const es_trace *) traces; /* a hash table */
    struct es_fingerprints *fingerprints;
    /* kept.c; all NULL when no summaries are kept */
    es_summary_cache *kept;
    struct es_dependencies *dependencies; /* of the run at hand */
    uint64_t premises;
};

/* What a caller knows about a callable or a dynamic type that the callee asks for. */
typedef struct es_context_entry {
    const es_term *wanted;
    const es_term *value;
} es_context_entry;

typedef ES_ARRAY(es_context_entry) es_calling_context;

/* How far the normal path takes a step of an invariant that began at `trace`. */
typedef struct es_step_progress {
    const es_trace *trace;
    uint32_t invariant;
    uint32_t fields; /* those written later, as bits */
    bool is_restored;
    const es_trace *next;
} es_step_progress;

typedef struct es_run {
    es_analysis *analysis;
    es_arena *arena; /* freed when the run ends */
    const es_function *function;
    const es_calling_context *calling_context;
    es_summary *summary; /* what is being built; lives in the analysis's `summaries` */
    ES_ARRAY(es_step_progress) progress;
    es_terms freed;                              /* the FRESH roots that some path frees */
    uint32_t throw_points, throw_points_at_flag; /* calls seen to throw: so far, and when a dirty flag was last read */
    uint64_t work;
    uint32_t depth; /* of models that call models */
} es_run;

/* Where and when something happens. */
typedef struct es_point {
    const es_trace *trace;
    int64_t id;
} es_point;

static inline es_point es_point_within(es_point at, uint64_t salt)
{
    return (es_point){at.trace, es_id_within(at.id, salt)};
}

/* What a run can ask about the program: see questions.h. */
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
    ES_QUERY_TARGETS,
    ES_QUERY_EXACT_TARGETS,
    ES_QUERY_DISPATCHER,
    ES_QUERY_SUMMARY,
} es_query_kind;

/* `subject` is a fingerprint, or 0 for something that the program lacks. Only while the analysis has `dependencies`. */
void es_note_dependency(const es_analysis *analysis, es_query_kind query, uint64_t subject, const void *answer);

/* For working out an answer, which then stands for all that it rests on. The caller puts the result back. */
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

/* The way through the call at `at`, on to `inner` in the callee. */
static inline const es_trace *es_trace_through(es_run *run, es_point at, const es_trace *inner)
{
    return es_trace_make(run->analysis, at.trace->function, at.trace->site, inner);
}

/* An assumption about whether the function throws, or the rule that has settled one. */
void es_run_assume(es_run *run, es_assumption assumption);
void es_run_rule(es_run *run, es_point at, const es_origin *origin, es_name subject);
void es_run_notice(es_run *run, es_notice notice);

/* The CODE or TYPE_TAG that `value` is, here or for this caller; else NULL, and the function will ask its callers. */
const es_term *es_run_resolve(es_run *run, const es_term *value);

/* As es_summary_widen, but all that is kept of the outcomes is which arguments they change through, whether they
 * change anything else, and what is thrown. */
bool es_summary_saturate(es_analysis *analysis, const es_function *function, const es_summary *previous,
                         es_summary *next);

/* A summary with few effects that covers this one, and keeps its defects. */
const es_summary *es_summary_in_brief(es_analysis *analysis, const es_function *function, const es_summary *summary);

/* Interprets a body. The summary lives in the analysis's `summaries`. */
es_summary *es_interpret(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context);

/* The summary of a body, derived on first use. Within a cycle of calls it is the best so far. `calling_context` may be
 * NULL. */
const es_summary *es_summary_for(es_analysis *analysis, const es_function *function,
                                 const es_calling_context *calling_context);

/* The same without calling context, but it may lack its outcomes. */
const es_summary *es_summary_in_outline(es_analysis *analysis, const es_function *function);

/* No run is under way and no summary is held. Once they take much memory, they are all put back into packed form. */
void es_analysis_rest(es_analysis *analysis);

/* As es_summary_for, but only `work` and `packed` may be filled in. */
const es_summary *es_summary_consult(es_analysis *analysis, const es_function *function,
                                     const es_calling_context *calling_context);

/* From now on the analysis reuses and keeps summaries. Needs the hierarchy. */
void es_summary_cache_attach(es_analysis *analysis, es_summary_cache *kept);

/* As es_interpret, but it may give a kept summary, which es_summary_open fills in. */
es_summary *es_summary_cache_interpret(es_analysis *analysis, const es_function *function,
                                       const es_calling_context *calling_context);

#endif
