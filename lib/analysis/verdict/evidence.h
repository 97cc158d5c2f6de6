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

/* In the order of execution. The calls that lead to both the cause and the throw are told once. */
void es_evidence_add_defect(es_arena *arena, es_evidence_list *list, const es_defect *defect);

/* The assumption as a sentence, without line numbers. */
const char *es_assumption_text(es_arena *arena, const es_assumption *assumption);

/* `std::bad_alloc`, or `an exception`. */
const char *es_thrown_text(const es_thrown *thrown);

/* Whether the exception says that memory has run out: std::bad_alloc, std::length_error or a class derived from one. */
bool es_is_out_of_memory(const es_analysis *analysis, const es_thrown *thrown);

/* What suits any defect of the kind; fixes.h has what suits one. */
const char *es_defect_fix(es_defect_kind kind);

#endif
