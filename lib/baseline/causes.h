/* Traces findings back to the defect or the edit that brings them about. */
#ifndef ES_BASELINE_CAUSES_H
#define ES_BASELINE_CAUSES_H

#include "baseline/gate.h"

/* The words that follow "fell from A to B": the callee that is to blame, if any. May be "". */
const char *es_cause_of_weakening(const es_gate *gate, const es_assessment *assessment);

/* The witness that best shows what is new in a None; NULL when it has none. */
const es_witness *es_cause_of_none(const es_assessment *assessment);

/* Sets `root` and `distance` in those of the findings that are new regressions. */
void es_causes_trace(const es_gate *gate, es_findings *findings);

/* A function's id, and its file when that is not `home`. */
const char *es_mention(es_arena *arena, es_name id, es_name file, es_name home);

#endif
