/* One body as a graph, for the checks that are about the order of things. */
#ifndef ES_CHECKS_BODY_H
#define ES_CHECKS_BODY_H

#include "analysis/exec/flow.h"

typedef ES_ARRAY(es_block_id) es_block_ids;

typedef struct es_body_view {
    es_arena *arena;
    es_analysis *analysis;
    const es_function *function;
    const es_instruction **setters; /* by register */
    es_block_ids *successors;       /* by block; unwinding included */
} es_body_view;

#define ES_NO_LOCAL UINT32_MAX

es_body_view es_body_view_of(es_arena *arena, es_analysis *analysis, const es_function *function);

/* By block, whether a path leads to it from `from`, which counts only if the path comes back. A path ends on entering
 * a block that `stops` (may be NULL) marks. */
bool *es_body_reach(const es_body_view *view, es_block_id from, const bool *stops);

/* The local whose address is in the register, or ES_NO_LOCAL. */
uint32_t es_body_local_at(const es_body_view *view, es_register address);

/* The function whose address the register holds, as it is or converted; else NULL. */
const es_function *es_body_function_in(const es_body_view *view, es_register value);

/* NULL for anything but a direct call. */
const es_function *es_callee_of(const es_analysis *analysis, const es_instruction *instruction);

/* Whether the site is in the body of one of the macros, as opposed to their arguments. */
bool es_site_is_from(const es_site *site, const es_patterns *macros);

/* Appends one step in the function itself. */
void es_body_cite(const es_body_view *view, es_evidence_list *list, es_role role, uint32_t site, const char *note);

/* To ask the analysis about some of a body's paths, edit the blocks of a copy and interpret that. The copy ends in
 * two more blocks: one that nothing leaves, and one that returns. Its summary is kept between runs, so an edit may only
 * cut a block short, or change its exit (to no other type) and where its instructions unwind. */
typedef struct es_probe {
    es_function *function;
    es_block_id dead_end;
    es_block_id way_out;
} es_probe;

es_probe es_probe_of(const es_body_view *view);
/* Uses the probe up. The summary's traces have the original's sites. */
const es_summary *es_probe_run(const es_body_view *view, es_probe probe);

#endif
