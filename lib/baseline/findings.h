/* Puts a gate's assessments into words. */
#ifndef ES_BASELINE_FINDINGS_H
#define ES_BASELINE_FINDINGS_H

#include "baseline/gate.h"

/* The gate's results with the findings of `check`, sorted: the gate's own, and those of the checks. What the baseline
 * records is marked so, and is at most a warning. */
es_results es_gate_findings(const es_gate *gate);

/* Appends, as errors, what `update` records for this function only with --allow-weaker. */
void es_gate_objections(const es_gate *gate, const es_assessment *assessment, es_findings *out);

#endif
