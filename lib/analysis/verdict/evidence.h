/* From traces to the evidence that a reader sees. */
#ifndef ES_ANALYSIS_VERDICT_EVIDENCE_H
#define ES_ANALYSIS_VERDICT_EVIDENCE_H

#include "analysis/exec/run.h"

/* Appends `trace` as a chain of evidence, with `note` on its last step. The trace must outlive the list. A NULL trace
 * adds nothing. */
void es_evidence_add(es_arena *arena, es_evidence_list *list, es_role role, const es_trace *trace, const char *note);
void es_evidence_add_throw(es_arena *arena, es_evidence_list *list, const es_thrown *thrown);
void es_evidence_add_assumption(es_analysis *analysis, es_arena *arena, es_evidence_list *list,
                                const es_assumption *assumption);
void es_evidence_add_defect(es_arena *arena, es_evidence_list *list, const es_defect *defect);

/* The assumption as a sentence, without line numbers. */
const char *es_assumption_text(es_arena *arena, const es_assumption *assumption);

/* `std::bad_alloc`, or `an exception`. */
const char *es_thrown_text(const es_thrown *thrown);

const char *es_defect_fix(es_defect_kind kind);

#endif
