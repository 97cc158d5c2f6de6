/* The `functions` rule that is proposed for a callee that the analysis cannot follow. */
#ifndef ES_ANALYSIS_VERDICT_PROPOSAL_H
#define ES_ANALYSIS_VERDICT_PROPOSAL_H

#include "analysis/analysis.h"

/* Fills in a rule, without its pattern, that claims no more than the declarations with this name show. False when no
 * rule can list what a call may change, or no function has the name. */
bool es_propose_rule(es_analysis *analysis, es_name name, es_function_rule *out);

/* That rule as YAML on one line, or NULL. It lives as long as the analysis. */
const char *es_proposed_rule_text(es_analysis *analysis, es_name name);

#endif
