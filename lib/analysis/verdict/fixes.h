/* Proposes the fix for a defect. */
#ifndef ES_ANALYSIS_VERDICT_FIXES_H
#define ES_ANALYSIS_VERDICT_FIXES_H

#include "analysis/query/lookup.h"

/* The defect's own fix if it has one, and else one that fits the code in its witness. Interned. */
es_name es_fix_for(const es_analysis *analysis, const es_defect *defect);

#endif
