/* Derives summaries on demand. The functions of a call cycle, a strongly connected component, are interpreted in rounds
 * until their summaries stop growing. */
#ifndef ES_ANALYSIS_SOLVER_SCC_H
#define ES_ANALYSIS_SOLVER_SCC_H

#include "analysis/exec/run.h"

struct es_exchange;

typedef struct es_solver {
    es_map instances;
    ES_ARRAY(struct es_instance *) resident; /* those that have unpacked data in the analysis's `summaries` */
    ES_ARRAY(struct es_instance *) stack;
    struct es_instance *current;
    uint32_t next_index;
    uint64_t changes;
    es_summary bottom_summary; /* the first approximation: no outcomes */
    bool is_saturating;        /* the current cycle is costly, so its summaries are saturated */

    es_summary_cache *cache;  /* may be NULL */
    uint64_t settings_digest; /* only with a cache */
    uint64_t derived_work;    /* of the bodies that were interpreted */
    es_help help;
} es_solver;

/* The summary of a body, derived on first use. Within a call cycle it is the current approximation. `calling_context`
 * may be NULL. */
const es_summary *es_summary_for(es_analysis *analysis, const es_function *function,
                                 const es_calling_context *calling_context);

/* The same without a calling context. Its outcomes may still be packed. */
const es_summary *es_summary_without_outcomes(es_analysis *analysis, const es_function *function);

/* Packs all summaries if they take more memory than the scope allows. Call it only when no run is under way and no
 * pointer to a summary is held. */
void es_summaries_evict(es_analysis *analysis);

/* As es_summary_for, but only `work` and `packed` may be filled in. */
const es_summary *es_summary_maybe_packed(es_analysis *analysis, const es_function *function,
                                          const es_calling_context *calling_context);

/* Unpacks a summary of `function` until no more than `may_miss` is missing, and returns it. */
const es_summary *es_summary_ensure_unpacked(es_analysis *analysis, const es_function *function,
                                             const es_summary *summary, es_missing_parts may_miss);

/* Makes the analysis reuse and store summaries. Call es_hooks_find first. */
void es_summary_cache_attach(es_analysis *analysis, es_summary_cache *cache);

/* Whether the cache holds a summary of a body, which may yet turn out to be outdated. */
bool es_summary_cache_knows(const es_analysis *analysis, const es_function *function);

/* Makes the analysis trade summaries through `exchange`, or with NULL stop that. The cache closes the exchange; if
 * none is attached, one is made for the analysis. */
void es_summary_cache_share(es_analysis *analysis, struct es_exchange *exchange);

/* In a process that is forked after that. It leaves the backend alone. `number` is above 0, and its own. */
void es_summary_cache_become_helper(es_analysis *analysis, uint32_t number);

/* As es_interpret, but it may return a cached summary that is still packed. */
es_summary *es_summary_cache_interpret(es_analysis *analysis, const es_function *function,
                                       const es_calling_context *calling_context);

#endif
