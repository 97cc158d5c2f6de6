/* The findings about noexcept that need the baseline: `incidental-noexcept`, and `noexcept-mismatch` among variants. */
#ifndef ES_BASELINE_NOEXCEPT_H
#define ES_BASELINE_NOEXCEPT_H

#include "baseline/gate.h"

/* Adds them to the assessments, unless they are off. `is_needed` says whether a function has a reason to be noexcept.
 */
void es_gate_judge_noexcept(es_gate *gate, bool (*is_needed)(void *context, const es_result *function), void *context);

#endif
