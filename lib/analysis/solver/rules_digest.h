#ifndef ES_ANALYSIS_SOLVER_RULES_DIGEST_H
#define ES_ANALYSIS_SOLVER_RULES_DIGEST_H

#include "analysis/solver/scc.h"

/* A digest of what every summary rests on: the rules, those that the program declares too. Needs the hierarchy. */
uint64_t es_rules_digest(const es_analysis *analysis);

#endif
