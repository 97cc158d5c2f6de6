/* The part of the summary cache's keys that comes from the rules. */
#ifndef ES_ANALYSIS_SOLVER_RULES_DIGEST_H
#define ES_ANALYSIS_SOLVER_RULES_DIGEST_H

#include "analysis/solver/scc.h"

/* A digest of the rules, including those that the program declares. Every summary depends on it. Call
 * es_hierarchy_build first. */
uint64_t es_rules_digest(const es_analysis *analysis);

#endif
