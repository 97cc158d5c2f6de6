/* The files that the build is known to leave out. The baseline has a line `# uncompiled FILE` for each, so that a file
 * which is missing from the compilation database for any other reason fails the gate. */
#ifndef ES_BASELINE_UNCOMPILED_H
#define ES_BASELINE_UNCOMPILED_H

#include "baseline/gate.h"

/* Its keys are the files that `baseline` lists. */
es_map es_uncompiled_recorded(es_arena *arena, const es_baseline *baseline);

/* Appends a finding for each of the gate's uncompiled files that the baseline does not account for. */
void es_uncompiled_judge(const es_gate *gate, es_findings *out);

/* Lists in `next` the gate's uncompiled files that `paths` cover, and takes out those that now have rows or are gone.
 * Returns how many lines that changes. */
uint32_t es_uncompiled_record(const es_gate *gate, const es_strings *paths, es_baseline *next);

#endif
