/* Coarser summaries, for recursion that does not converge and for callers near their work limit. */
#ifndef ES_ANALYSIS_SUMMARY_SATURATE_H
#define ES_ANALYSIS_SUMMARY_SATURATE_H

#include "analysis/query/lookup.h"
#include "analysis/summary/summary.h"

/* As es_summary_widen, but all that is kept of the outcomes is which arguments they change through, whether they
 * change anything else, and what is thrown. */
bool es_summary_saturate(es_analysis *analysis, const es_function *function, const es_summary *previous,
                         es_summary *next);

/* A summary with few effects that covers this one, and keeps its defects. */
const es_summary *es_summary_condensed(es_analysis *analysis, const es_function *function, const es_summary *summary);

#endif
