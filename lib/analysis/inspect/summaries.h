/* The view of a summary, for the other files of this folder. */
#ifndef ES_ANALYSIS_INSPECT_SUMMARIES_H
#define ES_ANALYSIS_INSPECT_SUMMARIES_H

#include "analysis/solver/failures.h"
#include "analysis/verdict/evidence.h"

/* Last, since it declares some of their functions again. */
#include "analysis/inspect.h"

const es_summary_view *es_summary_view_of(es_arena *arena, const es_summary *summary);

#endif
