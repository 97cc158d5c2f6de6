/* Compares the qualified names of functions by their verbs, in any of the usual styles of writing a name. */
#ifndef ES_ANALYSIS_INFER_VERBS_H
#define ES_ANALYSIS_INFER_VERBS_H

#include "base/name.h"

#include <stdbool.h>

/* Whether one of its words is a verb that closes: `pop_clip`, `glEnd`. */
bool es_is_closing_name(es_name name);

/* Whether `opener` is `closer` with the opposite verb, and perhaps more words: `BeginPopupModal` and `EndPopup`. */
bool es_are_opposite_names(es_name opener, es_name closer);

/* Whether `closer` ends in its verb, and `opener` begins with what comes before that: `GroupNode` and `GroupPop`. */
bool es_shares_subject(es_name opener, es_name closer);

#endif
