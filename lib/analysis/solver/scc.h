/* Derives summaries on demand. The functions of a call cycle, a strongly connected component, are interpreted in rounds
 * until their summaries stop growing. */
#ifndef ES_ANALYSIS_SOLVER_SCC_H
#define ES_ANALYSIS_SOLVER_SCC_H

#include "analysis/exec/run.h"

typedef struct es_solver {
    es_map instances;
    ES_ARRAY(struct es_instance *) resident; /* those with something in the analysis's `summaries` */
    ES_ARRAY(struct es_instance *) stack;
    struct es_instance *current;
    uint32_t next_index;
    uint64_t changes;
    es_summary bottom_summary; /* the first guess */
    bool is_saturating;        /* the cycle at hand is costly */

    es_summary_cache *cache; /* may be NULL */
    uint64_t rules_digest;   /* only with a cache */
} es_solver;

/* The summary of a body, derived on first use. Within a cycle of calls it is the best so far. `calling_context` may be
 * NULL. */
const es_summary *es_summary_for(es_analysis *analysis, const es_function *function,
                                 const es_calling_context *calling_context);

/* The same without calling context, but it may lack its outcomes. */
const es_summary *es_summary_without_outcomes(es_analysis *analysis, const es_function *function);

/* No run is under way and no summary is held. Once they take much memory, they are all put back into packed form. */
void es_summaries_evict(es_analysis *analysis);

/* As es_summary_for, but only `work` and `packed` may be filled in. */
const es_summary *es_summary_maybe_packed(es_analysis *analysis, const es_function *function,
                                          const es_calling_context *calling_context);

/* Fills in a summary of `function` that lacks more than `may_miss`, and returns it. */
const es_summary *es_summary_ensure_unpacked(es_analysis *analysis, const es_function *function,
                                             const es_summary *summary, es_missing_parts may_miss);

/* From now on the analysis reuses and keeps summaries. Needs the hierarchy. */
void es_summary_cache_attach(es_analysis *analysis, es_summary_cache *cache);

/* As es_interpret, but it may give a kept summary, which es_summary_ensure_unpacked fills in. */
es_summary *es_summary_cache_interpret(es_analysis *analysis, const es_function *function,
                                       const es_calling_context *calling_context);

#endif
