/* What the parts of the analysis share: the whole program's tables, and the run through one body. */
#ifndef ES_ANALYSIS_ENGINE_H
#define ES_ANALYSIS_ENGINE_H

#include "analysis/analysis.h"
#include "analysis/summary.h"

struct es_analysis {
    es_arena *arena;
    const es_program *program;
    const es_rules *rules;
    const es_scope *scope;

    /* policy.c */
    es_map slots, globals, traits, verdicts, macro_rules;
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
    ES_ARRAY(struct es_instance *) stack;
    struct es_instance *current;
    uint32_t next_index;
    uint64_t changes;
    bool hurries; /* the cycle at hand is costly */
    es_map traces;
};

/* What a caller knows about a callable or a dynamic type that the callee asks for. */
typedef struct es_given {
    const es_term *wanted;
    const es_term *value;
} es_given;

typedef ES_ARRAY(es_given) es_givens;

/* How far the normal path takes a step of an invariant that began at `trace`. */
typedef struct es_progress {
    const es_trace *trace;
    uint32_t invariant;
    uint32_t fields; /* those written later, as bits */
    bool is_restored;
    const es_trace *next;
} es_progress;

typedef struct es_run {
    es_analysis *analysis;
    es_arena *arena; /* freed when the run ends */
    const es_function *function;
    const es_givens *givens;
    es_summary *summary; /* what is being built; lives in the analysis's arena */
    ES_ARRAY(es_progress) progress;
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

static inline const es_type *es_type_of(const es_analysis *analysis, es_name key)
{
    return es_program_type(analysis->program, key);
}

/* Interned, so equal traces are the same pointer. */
const es_trace *es_trace_make(es_analysis *analysis, const es_function *function, uint32_t site, const es_trace *inner);

/* The way through the call at `at`, on to `inner` in the callee. */
static inline const es_trace *es_trace_through(es_run *run, es_point at, const es_trace *inner)
{
    return es_trace_make(run->analysis, at.trace->function, at.trace->site, inner);
}

/* A doubt about whether the function throws, or the rule that has settled one. */
void es_run_doubt(es_run *run, es_doubt doubt);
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

/* Interprets a body. The summary lives in the analysis's arena. */
es_summary *es_interpret(es_analysis *analysis, const es_function *function, const es_givens *givens);

/* The summary of a body, derived on first use. Within a cycle of calls it is the best so far. `givens` may be NULL. */
const es_summary *es_summary_for(es_analysis *analysis, const es_function *function, const es_givens *givens);

#endif
